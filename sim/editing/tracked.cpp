#include "sim/editing/tracked.hpp"

#include <algorithm>

#include "datasets/format.hpp"
#include "sim/football/likeness.hpp"
#include "sim/football/samples.hpp"
#include "sim/football/tracked.hpp"

namespace understudy {
namespace {

std::string label_of(const TrackedPlay& play, const char* name) {
  const auto label = play.labels.find(name);
  return label != play.labels.end() ? label->second : "";
}

void keep_frames(TrackedPlay& play, std::size_t first, std::size_t end) {
  const auto cut = [&](auto& path) {
    path.resize(end);
    path.erase(path.begin(), path.begin() + static_cast<std::ptrdiff_t>(first));
  };
  cut(play.ball);
  for (TrackedPlayer& player : play.players) cut(player.path);
  std::erase_if(play.events,
                [&](const TrackedEvent& event) { return event.frame < first || event.frame >= end; });
  for (TrackedEvent& event : play.events) event.frame -= first;
}

}  // namespace

Play editable(TrackedPlay tracked) {
  const std::size_t snap = tracked.frame_of("snap").value_or(0);
  keep_frames(tracked, snap,
              std::min(std::max(football::whistle_frame(tracked), snap) + 1, tracked.frames()));
  Play play = football::play_of(tracked);
  const auto pair_of = [&](const char* first, const char* joint, const char* second) {
    const bool known = !label_of(tracked, first).empty() && !label_of(tracked, second).empty();
    return known ? label_of(tracked, first) + joint + label_of(tracked, second) + ", " : "";
  };
  play.name =
      pair_of("offence", " v ", "defence") + pair_of("down", " & ", "distance") + "play " + tracked.id;
  play.notes = formatted("Game {}. {}", tracked.game, label_of(tracked, "playDescription"));
  play.tags = tags_in("tracked," + label_of(tracked, "play_type"));
  return play;
}

Library library_like(const Play& play, int team, std::span<const TrackedPlay> tracked, std::size_t count) {
  Library library;
  for (const football::Likeness& likeness : football::plays_like(play, tracked, team)) {
    if (library.entries.size() == count) break;
    Play real = editable(tracked[likeness.play]);
    real.notes =
        formatted("The average player lines up {:.1f} yd from yours, and runs {:.1f} yd from his path{}. {}",
                  likeness.formation, likeness.routes, likeness.mirrored ? ", once flipped" : "", real.notes);
    library.entries.push_back({.play = std::move(real)});
  }
  return library;
}

TrackingFilter Opponent::filter() const {
  TrackingFilter filter{roles};
  for (const auto& [column, condition] : where) filter.where.emplace_back(column + condition);
  return filter;
}

std::string Opponent::name() const {
  static const std::map<std::string, std::string> words{{"<=", "up to "}, {">=", "from "}};
  std::string name;
  for (const std::string& role : roles) name += role + " ";
  for (const auto& [column, condition] : where) {
    const auto word = words.find(condition.substr(0, 2));
    name += formatted("{} {} ", column,
                      word != words.end() ? word->second + condition.substr(2) : condition.substr(1));
  }
  return name.substr(0, name.size() - 1);
}

std::size_t Opponent::plays_among(std::span<const TrackedPlay> plays) const {
  const TrackingFilter picks = filter();
  return std::ranges::count_if(plays, [&](const TrackedPlay& play) {
    return !football::is_special(play) && std::ranges::any_of(play.players, [&](const TrackedPlayer& player) {
      return picks.selects(play, player);
    });
  });
}

}  // namespace understudy
