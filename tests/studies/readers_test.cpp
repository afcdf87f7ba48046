#include "tests/fuzz/readers.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators_range.hpp>

#include "core/random.hpp"
#include "tests/support/files.hpp"

namespace understudy::test {
namespace {

std::string mangled(std::string bytes, Random& random) {
  const std::array<std::string, 11> words{"é",    "-1", "0",    "1e308", "99999999999",     "NaN",
                                          "null", "[]", "\"\"", "\n",    "\xFF\xFF\xFF\x7F"};
  for (std::size_t edits = 1 + random.below(3); edits > 0 && !bytes.empty(); --edits) {
    const std::size_t at = random.below(bytes.size());
    const std::string& word = words[random.below(words.size())];
    const std::array<std::pair<std::size_t, std::string>, 5> changes{
        {{1, std::string(1, static_cast<char>(random.next()))},
         {word.size(), word},
         {1, word},
         {random.below(40), ""},
         {0, bytes.substr(random.below(bytes.size()), random.below(80))}}};
    const auto& [length, text] = changes[random.below(changes.size())];
    bytes.replace(at, length, text);
  }
  return bytes;
}

TEST_CASE("every reader takes its seed, and reads or refuses whatever is made of it") {
  const FileReader reader = GENERATE(from_range(file_readers()));
  CAPTURE(reader.name);
  if (reader.seed.starts_with("..")) shared_data("demonstrations");
  const Scratch folder;
  const Feeder feeder(reader, folder.path());
  REQUIRE(feeder.accepts(feeder.seed()));
  Random random(1);
  for (int attempt = 0; attempt < 300; ++attempt) {
    CAPTURE(attempt);
    REQUIRE_NOTHROW(feeder.accepts(mangled(feeder.seed(), random)));
  }
}

}  // namespace
}  // namespace understudy::test
