#include "playbook/matchups.hpp"

#include <algorithm>
#include <sstream>

#include "common/progress.hpp"
#include "common/refusal.hpp"
#include "engine/play/written.hpp"
#include "playbook/editing/editor.hpp"
#include "playbook/editing/instruct.hpp"
#include "playbook/scouting.hpp"

namespace understudy {
namespace {

namespace fs = std::filesystem;

bool has_ending(const std::string& defence, std::string_view ending) {
  return lower_case(defence).ends_with(ending);
}

Play against_policy(Play play, const fs::path& policy) {
  const Scouting& game = scouting_of(play);
  if (std::ranges::count(play.players, 1, &Assignment::team) == 0) play = game.against_call(play, "");
  std::vector<PlayerId> players;
  for (PlayerId id = 0; id < play.players.size(); ++id) {
    Assignment& player = play.players[id];
    if (player.team != 1 || std::ranges::count(game.role_groups.front().roles, player.role) == 0) continue;
    players.push_back(id);
    // He has learned how long to take over his first step.
    std::erase_if(player.steps, [](const WrittenStep& step) {
      return leader_of(step).type == "wait" && !leader_of(step).settings.contains("until");
    });
  }
  play.defence.clear();
  play.referee = true;
  return with_policy(std::move(play), players, fs::absolute(policy).lexically_normal());
}

}  // namespace

Play against(const Play& play, const std::string& defence) {
  if (has_ending(defence, ".policy")) return against_policy(play, defence);
  if (!has_ending(defence, ".json")) return scouting_of(play).against_call(play, defence);
  const Play other = open_play(defence);
  return at_place(defence, [&] { return scouting_of(play).against_defence_of(play, other); });
}

std::string call_with(const Play& play, const std::string& word) {
  const Scouting& game = scouting_of(play);
  const auto kind_of = [&](const std::string& each) {
    return std::ranges::count(game.fronts, each) + 2 * std::ranges::count(game.coverages, each);
  };
  std::string call;
  bool taken_out = false;
  std::istringstream words(play.defence);
  for (std::string each; words >> each;) {
    taken_out = taken_out || (each == word && kind_of(word) == 0);
    if (each != word && (kind_of(each) == 0 || kind_of(each) != kind_of(word))) call += each + " ";
  }
  return taken_out ? call : call + word;
}

std::string Matchup::summary() const {
  std::string text = formatted("{:.1f} {} a play", spread.mean_gain(), roster_of(play).unit);
  for (const char* joint = ": "; const auto& [result, count] : spread.results()) {
    text += formatted("{}{:.0f}% {}", std::exchange(joint, ", "),
                      100 * static_cast<double>(count) / static_cast<double>(spread.outcomes.size()), result);
  }
  return text;
}

Play Matchup::card() const {
  Play card = play;
  card.name = formatted("{} against {}", play.name.empty() ? "A play" : play.name, defence);
  card.notes = summary();
  card.tags.clear();
  return card;
}

std::vector<Matchup> against_each(const Play& play, const std::vector<std::string>& defences,
                                  std::size_t times, std::uint64_t seed, const Progress& progress) {
  scouting_of(play).side_of(play, 0);
  std::vector<Matchup> matchups;
  for (const std::string& defence : defences) {
    const std::string file = fs::path(defence).filename().string();
    matchups.push_back({file.substr(0, file.find('.')), against(play, defence)});
  }
  for (std::size_t at = 0; at < matchups.size(); ++at)
    matchups[at].spread =
        spread_of(matchups[at].play, times, seed, {}, part_of(progress, at, matchups.size()));
  return matchups;
}

}  // namespace understudy
