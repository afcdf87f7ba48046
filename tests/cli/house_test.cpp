#include <nlohmann/json.hpp>

#include "tests/cli/terminal.hpp"

namespace understudy::test {
namespace {

using Catch::Matchers::ContainsSubstring;

TEST_CASE("the build refuses an upward include, and a game from outside its folder") {
  const auto check = [](const std::string& file, const std::string& header) {
    const Scratch tree;
    std::filesystem::create_directories((tree / file).parent_path());
    tree.write(file, "#include \"" + header + "\"\n");
    return shell(tree, "cmake -Droot=$PWD -P " + project_file("cmake/check_includes.cmake").string());
  };
  CHECK(check("viewer/page.cpp", "engine/game.hpp").status == 0);
  CHECK(check("games/squad/game.cpp", "games/squad/map.hpp").status == 0);
  for (const auto& [file, header] : {std::pair{"engine/rules/wait.cpp", "render/picture.hpp"},
                                     {"core/schema.hpp", "common/text.hpp"},
                                     {"studies/match.cpp", "games/soccer/state.hpp"},
                                     {"games/squad/game.cpp", "games/soccer/state.hpp"}}) {
    const ShellResult refused = check(file, header);
    CHECK(refused.status != 0);
    CHECK_THAT(refused.err, ContainsSubstring(file));
  }
}

TEST_CASE("the example game is short, and its clone plays as well as its teacher") {
  const Terminal terminal;
  CHECK(std::stoi(terminal.succeed("cat " + project_file("games/treasure").string() + "/* | wc -l").out) <
        200);
  terminal.succeed("understudy record --game treasure --teacher patient --minutes 3 -o a.h5");
  terminal.succeed("understudy learn a.h5 -o a.policy");
  const ShellResult match =
      terminal.succeed("understudy match a.policy patient --game treasure --matches 6 --json");
  const auto report = nlohmann::json::parse(match.out);
  CHECK(report["goal_share"].get<double>() > 0.45);
  int goals = 0;
  for (const auto& score : report["scores"]) goals += score[0].get<int>();
  CHECK(report["goals"][0] == goals);
}

}  // namespace
}  // namespace understudy::test
