#include "tests/cli/terminal.hpp"

namespace understudy::test {
namespace {

using Catch::Matchers::ContainsSubstring;

const std::string awkward_play = R"({
  "version": 2, "name": "Zoë's \"<b>go</b>\" & co", "ball": {"at": [30, 20]},
  "players": [
    {"name": "Q", "team": "offence", "role": "QB", "at": [-5, 0]},
    {"name": "<É>", "team": "offence", "role": "WR", "at": [-1, 9], "rules": [{"rule": "route", "path": [[9, 0]]}]},
    {"name": "D'A, \"CB\"", "team": "defence", "at": [5, 9], "rules": [{"rule": "cover", "target": "<É>"}]}]})";

struct Printer : Terminal {
  /// As a PDF reader finds it, with a form feed after each page.
  std::string printed(const std::string& arguments) const {
    if (shell(folder, "command -v pdftotext").status != 0 && std::getenv("CI") == nullptr)
      SKIP("needs pdftotext");
    return succeed("understudy render " + arguments + " -o out.pdf && pdftotext out.pdf -").out;
  }
};

TEST_CASE_METHOD(Printer, "render prints a folder of plays as cards") {
  const std::string formations = "'" + project_file("examples/plays/formations").string() + "'";
  const auto count =
      std::ranges::distance(std::filesystem::directory_iterator(project_file("examples/plays/formations")));
  CHECK(std::ranges::count(printed(formations), '\f') == (count + 5) / 6);
  CHECK(std::ranges::count(printed(formations + " --cards 2"), '\f') == (count + 1) / 2);
  CHECK_THAT(printed(formations + " --search defence"),
             ContainsSubstring("Nickel") && !ContainsSubstring("Pistol"));

  check_refused("render " + formations + " -o a.png", "print them to a .pdf file");
  check_refused("render " + formations + " --search curling -o a.pdf", "no play has");
  check_refused("render " + formations + " --time 1 -o a.pdf", "--time does not apply to a playbook", 2);
}

TEST_CASE_METHOD(Printer, "a playbook with a mistake is refused with the player, the rule and the fix") {
  folder.write("a.play.json", awkward_play);
  folder.write("b.play.json", awkward_play.substr(0, awkward_play.rfind("<É>")) + R"(X"}]}]})");
  check_refused(
      "render . -o a.pdf",
      R"(b.play.json: player 'D'A, "CB"': step 1: cover: no player is called 'X'; choose Q, <É> or)");
  CHECK_FALSE(std::filesystem::exists(folder / "a.pdf"));
}

TEST_CASE_METHOD(Printer, "names stay text in every output of a play") {
  const std::string name = R"(Zoë's "<b>go</b>" & co)";
  folder.write("a.play.json", awkward_play);
  CHECK_THAT(succeed("understudy run a.play.json --trace a.csv && understudy run a.play.json").out,
             ContainsSubstring(name));
  CHECK_THAT(contents(folder / "a.csv"),
             ContainsSubstring(",<É>,") && ContainsSubstring(R"(,"D'A, ""CB""",)"));
  CHECK(answer("run a.play.json")["name"] == name);
  succeed("understudy render a.play.json -o a.svg");
  CHECK_THAT(contents(folder / "a.svg"), !ContainsSubstring("<b>"));
  CHECK_THAT(printed("a.play.json"), ContainsSubstring(name));
  CHECK_THAT(printed("a.play.json --paths"), ContainsSubstring(name));
}

}  // namespace
}  // namespace understudy::test
