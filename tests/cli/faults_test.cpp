#include <format>

#include <catch2/generators/catch_generators.hpp>

#include "tests/cli/terminal.hpp"

namespace understudy::test {
namespace {

namespace fs = std::filesystem;
using Catch::Matchers::ContainsSubstring;

constexpr const char* table = "speed,brake\n1,0.5\n2,0.7\n3,0.1\n4,0.2\n";

TEST_CASE(
    "whichever write, sync or rename fails, the user is told and the old file or the new one is whole") {
  const auto [command, name] = GENERATE(
      Catch::Generators::table<std::string, std::string>({{"import drive.csv --actions brake", "x.h5"},
                                                          {"record --game squad --minutes 0.02", "x.h5"},
                                                          {"learn drive.csv --actions brake", "x.policy"},
                                                          {"export drive.h5 --format parquet", "x.parquet"},
                                                          {"export drive.h5 --format d4rl", "x.hdf5"},
                                                          {"render drive.policy", "x.png"},
                                                          {"render drive.policy", "x.svg"}}));
  const std::string full = GENERATE("", "FAIL_FULL=1");
  const Terminal terminal;
  const Scratch disk;
  terminal.folder.write("drive.csv", table);
  terminal.succeed(
      "understudy import drive.csv --actions brake -o drive.h5 && understudy learn drive.h5 -o drive.policy");
  const std::string line = std::format("understudy {} -o {} --force", command, (disk / name).string());
  terminal.succeed(line);
  const std::string whole = contents(disk / name);
  for (int at = 1;; ++at) {
    fs::remove(disk / (name + ".journal"));
    disk.write(name, "old");
    const ShellResult outcome =
        shell(terminal.folder, std::format("{} FAIL_AT={} FAIL_UNDER={} LD_PRELOAD={} {}", full, at,
                                           disk.path().string(), FAILING_DISK, line));
    CAPTURE(line, full, at, outcome.err);
    if (outcome.err.find("[failed") == std::string::npos) {
      CHECK(at > 4);
      break;
    }
    REQUIRE((contents(disk / name) == whole || contents(disk / name) == "old"));
    REQUIRE(outcome.status == 1);
    REQUIRE_THAT(outcome.err, ContainsSubstring("understudy: ") && ContainsSubstring((disk / name).string()));
    for (const fs::path& left : fs::directory_iterator(disk.path())) REQUIRE(left.extension() != ".part");
  }
}

TEST_CASE("of programs that write to one name at once, one succeeds and the rest are refused") {
  const std::string command = GENERATE("import drive.csv --actions brake", "record --minutes 0.1");
  const Terminal terminal;
  terminal.folder.write("drive.csv", table);
  const ShellResult outcome = terminal.succeed(std::format(
      "for n in 1 2 3 4 5 6; do (understudy {} -o x.h5 >/dev/null && printf won) & done; wait", command));
  CHECK(outcome.out == "won");
  std::size_t refusals = 0;
  for (std::size_t at = 0; (at = outcome.err.find("understudy: ", at)) != std::string::npos; ++at) ++refusals;
  CHECK(refusals == 5);
  CHECK(terminal.answer("info x.h5")["samples"] >= 4);
}

}  // namespace
}  // namespace understudy::test
