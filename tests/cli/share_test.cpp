#include <format>

#include "common/refusal.hpp"
#include "engine/play/file.hpp"
#include "learner/policy.hpp"
#include "playbook/editing/editor.hpp"
#include "playbook/editing/lineup.hpp"
#include "playbook/sharing/practice.hpp"
#include "render/narrator.hpp"
#include "tests/cli/terminal.hpp"

namespace understudy::test {
namespace {

using Catch::Matchers::ContainsSubstring;

Play example(const std::string& name) {
  return open_play(project_file("examples/" + name + ".play.json"));
}

TEST_CASE("a shared page and its video work on a phone with no network, and names stay text") {
  const Terminal terminal;
  if (shell(terminal.folder, "command -v chromium").status != 0 && std::getenv("CI") == nullptr)
    SKIP("needs Chromium");
  const std::string name = "<img src=x onerror=alert(1)>\"&";
  Play play = with_name(example("drills/overlap-and-cross"), 0, name);
  play.name = "</title><b>Overlap";
  play.notes = "</script><script>alert(2)</script>";
  play.board.marks.push_back({.kind = "text", .at = {30, 0}, .text = "</text></svg><b>go"});
  store_practice_plan(
      {"<b>Tuesday", "<b>", {block_of(play, 10), {"<b>Water", 5}, block_of(example("plays/mesh"), 10)}},
      terminal.folder / "a.practice.json");
  terminal.succeed("understudy share a.practice.json -o a.html && understudy share a.practice.json -o a.mp4");
  terminal.succeed(
      std::format("node {} a.html a.mp4 '{}'", project_file("tests/cli/phone.js").string(), name));
}

TEST_CASE("a shared page holds nothing of a learned player's teaching") {
  const Terminal terminal;
  terminal.succeed(
      "understudy record --game soccer --teacher buckland --minutes 0.5 -o secret.h5 && understudy learn "
      "secret.h5 -o secret.policy");
  Play play = new_play("soccer");
  play.players[1].steps = {{{"learned", {{"policy", "secret.policy"}}}}};
  save_play(play, terminal.folder / "a.play.json");
  terminal.succeed("understudy share a.play.json -o a.html");
  const std::string page = contents(terminal.folder / "a.html");
  CHECK_THAT(page, ContainsSubstring("Play as learned") && !ContainsSubstring("secret") &&
                       !ContainsSubstring("buckland"));
  CHECK(page.size() < 60'000);
}

TEST_CASE("a practice plan is kept whole, and prints with its times and its kit") {
  const Terminal terminal;
  PracticePlan plan{"Tuesday", "Bring water", {{"Warm-up", 12, "Tag"}}};
  for (int block = 0; block < 6; ++block)
    plan.blocks.push_back(block_of(example("drills/possession-4v4-plus-3"), 10));
  store_practice_plan(plan, terminal.folder / "a.practice.json");
  CHECK(open_practice_plan(terminal.folder / "a.practice.json") == plan);
  CHECK(terminal.answer("info a.practice.json")["minutes"] == 72);
  const std::string sheet =
      terminal.succeed("understudy share a.practice.json -o a.pdf && pdftotext a.pdf -").out;
  for (const char* words :
       {"Tuesday", "72 min", "0:00 to 0:12", "1:02 to 1:12", "11 players, 4 cones, 3 yellow bibs"})
    CHECK_THAT(sheet, ContainsSubstring(words));
  CHECK(std::ranges::count(sheet, '\f') == 2);

  terminal.check_refused("share a.practice.json -o a.html --3d", "one play");
  terminal.check_refused("share a.practice.json -o a.docx", "must end in");
  terminal.folder.write("mine.html", "<p>Mine");
  terminal.check_refused("share a.practice.json -o mine.html", "--force");
  terminal.folder.write("b.practice.json", R"({"version": 1, "blocks": [{"name": "Rondo", "minutes": -5}]})");
  terminal.check_refused("share b.practice.json -o b.pdf", "b.practice.json: block 'Rondo': 'minutes' is -5");
  terminal.folder.write("c.practice.json", R"({"version": 2, "blocks": []})");
  terminal.check_refused("share c.practice.json -o c.pdf", "update Understudy");
}

TEST_CASE("a play or a playbook is shared in every form") {
  const Terminal terminal;
  const std::string drills = project_file("examples/drills").string();
  for (const auto& [file, opening] : {std::pair{"a.gif", "GIF8"}, {"a.png", "\x89PNG"}, {"a.pdf", "%PDF"}}) {
    terminal.succeed(std::format("understudy share {} --search 'set piece' -o {}", drills, file));
    CHECK(contents(terminal.folder / file).starts_with(opening));
  }
  CHECK_THAT(terminal.succeed("pdftotext a.pdf -").out,
             ContainsSubstring("Short corner") && !ContainsSubstring("Rondo"));
  terminal.succeed("understudy share " + drills + "/wall-pass.play.json --3d -o a.html");
  CHECK_THAT(contents(terminal.folder / "a.html"), ContainsSubstring("id=\"clip\""));
}

TEST_CASE("a schema's words go with what is learned by it") {
  const Terminal terminal;
  terminal.folder.write("car.toml", R"(sensors = [{name = "speed_ms", kind = "number"}]
actuators = [{name = "brake", kind = "button"}]
[words]
labels = {speed_ms = "the speed"}
actions = {brake = "brakes"}
places = [{name = "flat out", speed_ms = [50, inf]}, {name = "cruising"}]
)");
  std::string table = "speed_ms,brake\n";
  for (int row = 0; row < 200; ++row) table += std::format("{},{}\n", row % 100, row % 100 > 50 ? 1 : 0);
  terminal.folder.write("laps.csv", table);
  terminal.succeed(
      "understudy import laps.csv --schema car.toml -o laps.h5 && understudy learn laps.h5 -o car.policy");
  const Policy policy = must(Policy::load(terminal.folder / "car.policy"));
  CHECK(Narrator::of(policy).sentence({0, {70}, {1}}) == "Flat out: brakes");
  CHECK(Narrator::of(policy).label("speed_ms") == "the speed");
}

}  // namespace
}  // namespace understudy::test
