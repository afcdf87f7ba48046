#include "viewer/playbook/calls.hpp"

#include "common/text.hpp"
#include "engine/play/written.hpp"
#include "playbook/editing/glossary.hpp"
#include "playbook/matchups.hpp"
#include "playbook/scouting.hpp"
#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {
namespace {

const Scouting* calls_for(const Play& play) {
  return play.ball.track.empty() ? game_of(play).info.scouting : nullptr;
}

/// The branch of his route, if he has one.
std::optional<Scouting::Branch> branch_of(const Workbench& bench, PlayerId player) {
  const Play& play = bench.play();
  const std::vector<WrittenStep>& steps = play.players[player].steps;
  if (steps.empty() || leader_of(steps.back()).type != "route") return std::nullopt;
  Polyline path = courses_of(bench.rehearsal(), player)[steps.size() - 1];
  for (Vec2& point : path) point = point / game_of(play).unit() - play.ball.at;
  return scouting_of(play).branch_like(path);
}

}  // namespace

std::string spoken(std::string word) {
  if (std::isdigit(static_cast<unsigned char>(word[0])) == 0) std::ranges::replace(word, '-', ' ');
  return worded(word);
}

void call(Workbench& bench, const std::string& word) {
  bench.edits.apply("call " + lower_case(spoken(word)), [word](const Rehearsal& now) {
    return scouting_of(now.play()).against_call(now.play(), call_with(now.play(), word));
  });
}

void draw_defensive_calls(Workbench& bench) {
  const Play& play = bench.play();
  const Scouting* game = calls_for(play);
  if (game == nullptr) return;
  const auto row = [&](const char* title, const std::vector<std::string>& words, const char* tip) {
    ImGui::SeparatorText(title);
    for (const std::string& word : words) {
      const bool called = (" " + play.defence + " ").find(" " + word + " ") != std::string::npos;
      if (chip(spoken(word), called, tip)) call(bench, word);
    }
    ImGui::NewLine();
  };
  ImGui::BeginDisabled(std::ranges::count(play.players, 0, &Assignment::team) == 0);
  row("Front", game->fronts, "Who is on the field. As drawn keeps your own defenders in their places");
  row("Coverage", game->coverages, "Those who do not rush share it out, lined up on your offence");
  row("Blitz", game->blitzes, "One more rusher, and one fewer in coverage. Click again to take it off");
  ImGui::EndDisabled();
}

void draw_protections(Workbench& bench) {
  const Scouting* game = calls_for(bench.play());
  if (game == nullptr) return;
  ImGui::SeparatorText("Pass protection");
  ImGui::BeginDisabled(std::ranges::count(bench.play().players, "OL", &Assignment::role) == 0);
  for (const std::string& word : game->protections) {
    if (!chip(spoken(word), false,
              "The line picks up whoever rushes. Max keeps the backs and tight ends in too"))
      continue;
    bench.edits.apply("the protection",
                      [game, word](const Rehearsal& now) { return game->with_protection(now.play(), word); });
  }
  ImGui::NewLine();
  ImGui::EndDisabled();
}

void draw_route_tree(Workbench& bench, PlayerId player) {
  const Scouting* game = calls_for(bench.play());
  const Assignment& runner = bench.play().players[player];
  if (game == nullptr || runner.team != 0 || runner.role == "OL" || runner.role == "QB" || bench.tick() > 0)
    return;
  const auto change = [&](const std::string& name, double depth) -> EditQueue::Change {
    return [=](const Rehearsal& now) { return game->with_branch(now.play(), player, name, depth); };
  };
  ImGui::SeparatorText("Route tree");
  std::optional<Scouting::Branch> his = branch_of(bench, player);
  for (const Scouting::Branch& branch : game->route_tree) {
    if (chip(spoken(branch.name), his && his->name == branch.name, "He runs it in place of his rules"))
      bench.edits.apply(runner.name + "'s " + branch.name, change(branch.name, branch.depth));
  }
  ImGui::NewLine();
  if (!his) return;
  // A shallow curl looks like a hitch, but it stays a curl for as long as the slider is held.
  int& held = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("branch"));
  if (ImGui::IsAnyItemActive()) {
    his->name = game->route_tree[held].name;
  } else {
    held = static_cast<int>(find_named(game->route_tree, his->name) - game->route_tree.data());
  }
  if (his->name == "go") return;
  row_label("Breaks at", "Past the line");
  if (unit_slider("##depth", his->depth, {1, 20}, {0, 60}, roster_of(bench.play()).unit))
    bench.edits.adjust(runner.name + "'s depth", change(his->name, std::round(his->depth)));
}

}  // namespace understudy::viewer
