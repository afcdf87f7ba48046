#include "datasets/file_kind.hpp"
#include "engine/play/file.hpp"
#include "engine/play/shipped.hpp"
#include "playbook/editing/cards.hpp"
#include "playbook/editing/lineup.hpp"
#include "render/layout.hpp"
#include "tests/playbook/support.hpp"
#include "tests/support/files.hpp"

namespace understudy::test {
namespace {

using Names = std::vector<std::string>;

Play named(std::string name, Names tags = {}, std::string variant_of = {}) {
  Play play = play_with(
      {runner("X", 0, {0, 10}, {{route({{15, 0}})}}), runner("CB", 1, {5, 10}, {{against("cover", "X")}})});
  play.name = std::move(name);
  play.tags = std::move(tags);
  play.variant_of = std::move(variant_of);
  return play;
}

Names names_of(const std::vector<const Library::Entry*>& entries) {
  Names names;
  names.reserve(entries.size());
  for (const Library::Entry* entry : entries) names.push_back(entry->play.name);
  return names;
}

std::size_t marks_of(const Notation& notation) {
  Scene scene;
  draw_rules(Rehearsal(named("")), notation, scene);
  return scene.shapes.size();
}

}  // namespace

TEST_CASE("a library is searched by words and tags, and keeps variants together") {
  const Scratch folder;
  for (const Play& play : {named("Mesh", {"Pass", "third down"}), named("Açaí <go>", {"pass"}, "Mesh"),
                           named("Dive", {"run"})}) {
    save_play(play, unused_file(folder.path(), play.name, play_suffix));
  }
  folder.write("broken.play.json", "{");
  const Library library = Library::of(folder.path());
  CHECK(names_of(library.search("")) == Names{"Dive", "Mesh", "Açaí <go>"});
  CHECK(names_of(library.search("THIRD cover")) == Names{"Mesh"});
  CHECK(names_of(library.search("açaí", Names{"PASS"})) == Names{"Açaí <go>"});
  CHECK(library.search("dive", Names{"pass"}).empty());
  CHECK(library.tags() == Names{"pass", "run", "third down"});
  CHECK(names_of(library.variants_of(library.entries[1])) == Names{"Açaí <go>"});
  CHECK(library.new_variant(library.entries[2].play).name == "Mesh (2)");
  REQUIRE(library.problems.size() == 1);
  CHECK_THAT(library.problems[0], ContainsSubstring("broken.play.json"));
  CHECK(tags_in(" red zone, quick,,quick") == Names{"red zone", "quick"});
}

TEST_CASE("the shipped plays are part of the program, and are listed once beside their own files") {
  const std::size_t count = Library::of(project_file("examples")).entries.size();
  CHECK(count > 20);
  CHECK(Library::with_shipped(project_file("examples")).entries.size() == count);
  CHECK(Library::with_shipped(Scratch() / "absent").entries.size() + shipped_team_plays().size() == count);
}

TEST_CASE("a folder is a playbook unless it is mostly tables") {
  const Scratch folder;
  CHECK_FALSE(kind_of(folder.path()) == FileKind::playbook);
  folder.write("a.play.json", "");
  folder.write("a.csv", "");
  CHECK(kind_of(folder.path()) == FileKind::playbook);
  folder.write("b.csv", "");
  CHECK_FALSE(kind_of(folder.path()) == FileKind::playbook);
}

TEST_CASE("a name becomes a new file within its folder") {
  const Scratch folder;
  CHECK(unused_file(folder.path(), "../Trips \"Right\"", ".x") == folder / "trips-right.x");
  folder.write("untitled.x", "");
  CHECK(unused_file(folder.path(), "?", ".x") == folder / "untitled-2.x");
}

TEST_CASE("filters leave out rules by type and by player") {
  const std::size_t route = marks_of({.hidden = {"cover"}});
  const std::size_t cover = marks_of({.hidden = {"route"}});
  CHECK(route > 0);
  CHECK(cover > 0);
  CHECK(marks_of({}) == route + cover);
  CHECK(marks_of({.only = 1}) == cover);
  CHECK(marks_of({.team = 0}) == route);
}

TEST_CASE("an inset stays within its frame") {
  Scene page;
  const Box frame{{10, 10}, {110, 60}};
  inset(diagram_of(Rehearsal(named(""))), frame, page);
  std::size_t points = 0;
  for (const Shape& shape : page.shapes) {
    const auto* line = std::get_if<Line>(&shape);
    const auto* polygon = std::get_if<Polygon>(&shape);
    for (const Vec2 point : line != nullptr      ? line->points
                            : polygon != nullptr ? polygon->corners
                                                 : Polyline{}) {
      points += frame.grown(1e-6).holds(point) ? 1 : 1'000'000;
    }
  }
  CHECK(points > 50);
  CHECK(points < 1'000'000);
}

TEST_CASE("cards carry their names as they are") {
  const std::string name = "Zoë's \"<b>\" & co";
  const Scene page = page_of(std::vector(5, Rehearsal(named(name))), 6);
  CHECK(std::ranges::count_if(page.shapes, [&](const Shape& shape) {
          return std::holds_alternative<Caption>(shape) && std::get<Caption>(shape).text == name;
        }) == 5);
}

}  // namespace understudy::test
