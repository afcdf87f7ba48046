// `fuzzer` lists the readers, each with its seed. With READER and FOLDER set, it is that reader's libFuzzer
// program.
#include <cstdlib>
#include <iostream>
#include <optional>

#include "core/schema.hpp"
#include "tests/fuzz/readers.hpp"

namespace {

std::optional<understudy::test::Feeder> feeder;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer names these.
extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*arguments*/) {
  const auto& readers = understudy::test::file_readers();
  if (const char* name = std::getenv("READER")) {
    feeder.emplace(*understudy::find_named(readers, name), std::getenv("FOLDER"));
    return 0;
  }
  for (const auto& reader : readers) std::cout << reader.name << ' ' << reader.seed << '\n';
  std::exit(0);
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  feeder->accepts({bytes, size});
  return 0;
}
// NOLINTEND(readability-identifier-naming)
