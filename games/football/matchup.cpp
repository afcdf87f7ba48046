#include <algorithm>
#include <map>

#include <glm/geometric.hpp>

#include "common/pairing.hpp"
#include "common/refusal.hpp"
#include "engine/play/written.hpp"
#include "games/football/defences.hpp"
#include "games/football/written.hpp"

namespace understudy::football {
namespace {

using Side = std::vector<Assignment>;
using Successors = std::map<std::string, const Assignment*>;

/// For each of the old side, the one of the new who stands in his place, and is of his kind if he can be.
Successors successors(const Side& old, const Side& fresh) {
  const auto cost = [&](const Assignment& a, const Assignment& b) {
    constexpr double another_kind = 1000;
    const bool alike = is_eligible(a.role) == is_eligible(b.role) && (a.role == "DL") == (b.role == "DL");
    return glm::dot(a.at - b.at, a.at - b.at) + (alike ? 0 : another_kind);
  };
  const auto pairs = best_pairing(old.size(), fresh.size(),
                                  [&](std::size_t a, std::size_t b) { return cost(old[a], fresh[b]); });
  Successors found;
  for (std::size_t index = 0; index < old.size(); ++index) {
    const auto from_him = [&](const Assignment& other) { return cost(old[index], other); };
    found[old[index].name] =
        pairs[index] ? &fresh[*pairs[index]] : &*std::ranges::min_element(fresh, {}, from_him);
  }
  return found;
}

void retarget(WrittenStep& step, const Successors& successors) {
  for_each_rule(step, [&](WrittenRule& rule) {
    const auto* name = setting_of<std::string>(rule, "target");
    if (name != nullptr && successors.contains(*name)) rule.settings["target"] = successors.at(*name)->name;
  });
}

Play with_defence(Play play, Side defence, std::string call) {
  Side offence = side_of(play, 0);
  for (Assignment& defender : defence) {
    while (std::ranges::count(offence, defender.name, &Assignment::name) > 0) defender.name += "'";
  }
  std::erase_if(play.players, [](const Assignment& player) { return player.team == 0; });
  const Successors replaced = successors(play.players, defence);
  for (Assignment& player : offence) {
    for (WrittenStep& step : player.steps) retarget(step, replaced);
  }
  play.players = std::move(offence);
  play.players.insert(play.players.end(), defence.begin(), defence.end());
  play.referee = true;
  play.defence = std::move(call);
  return play;
}

/// The name of the first player whom he covers, or null.
const std::string* man_of(const Assignment& defender) {
  for (const WrittenStep& step : defender.steps) {
    const auto cover = std::ranges::find(step, "cover", &WrittenRule::type);
    if (cover != step.end()) return &std::get<std::string>(cover->settings.at("target"));
  }
  return nullptr;
}

}  // namespace

std::vector<Assignment> side_of(const Play& play, int team) {
  if (play.game != "football") throw Refusal(formatted("it is a {} play; choose a football one", play.game));
  if (!play.ball.track.empty())
    throw Refusal("its ball is on a track, so its sides cannot be parted; choose a drawn play");
  Side side = play.players;
  std::erase_if(side, [&](const Assignment& player) { return player.team != team; });
  if (side.empty())
    throw Refusal(formatted("it has no {}; choose another play", team == 0 ? "offence" : "defence"));
  return side;
}

Play against_call(const Play& play, std::string_view call) {
  const DefensiveCall called = DefensiveCall::of(call);
  return with_defence(play, defence_for(play, called), called.words());
}

Play against_defence_of(const Play& play, const Play& other) {
  const Side offence = side_of(play, 0);
  Side defence = side_of(other, 1);
  Side faced = other.players;
  std::erase_if(faced, [](const Assignment& player) { return player.team == 1; });
  const Successors replaced = successors(faced, offence);
  for (Assignment& defender : defence) {
    if (const std::string* man = man_of(defender); man != nullptr && replaced.contains(*man)) {
      defender.at.y += replaced.at(*man)->at.y - std::ranges::find(faced, *man, &Assignment::name)->at.y;
    }
    for (WrittenStep& step : defender.steps) {
      retarget(step, replaced);
      shift_tracks(step, play.ball.at - other.ball.at);
    }
    if (snap_time(play) > 0 && snap_time(other) == 0) {
      defender.steps.insert(defender.steps.begin(), WrittenStep{wait_for("snap")});
    }
  }
  return with_defence(play, std::move(defence), other.defence);
}

}  // namespace understudy::football
