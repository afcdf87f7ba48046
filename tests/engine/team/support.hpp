#pragma once

#include <algorithm>
#include <format>

#include "engine/engine.hpp"
#include "engine/play/file.hpp"
#include "engine/play/shipped.hpp"
#include "engine/play/stage.hpp"
#include "engine/play/trace.hpp"
#include "engine/team/teamwork.hpp"
#include "tests/support/files.hpp"

namespace understudy::test {

inline const Game& squad_game() {
  return game_named("squad");
}

/// A squad play with these team plays.
inline Play squad_play(std::string_view team_plays) {
  return parse_play(
      std::format(R"({{"version": 3, "game": "squad", "seconds": 180, "team_plays": [{}]}})", team_plays));
}

/// Five men on open ground, with no threat.
inline World on_parade(Play play) {
  const Scratch folder;
  std::string text = "squad map 1\n";
  for (int row = 0; row < 25; ++row) {
    std::string cells(60, '.');
    if (row >= 10 && row <= 14) cells[12] = row == 12 ? 'L' : 'S';
    if (row == 12) cells[58] = 'X';
    text += cells + "\n";
  }
  play.map = folder.write("parade.map", text).string();
  return stage(play);
}

inline const Run& running(const World& world) {
  return *Teamwork::of(world)->running(0);
}

/// The play that the first task of this one has called, if it has.
inline const Run* called_by(const Run& run) {
  return run.tasks.empty() || run.tasks.front().call.empty() ? nullptr : &run.tasks.front().call.front();
}

inline std::vector<double> times_of(const World& world, std::string_view name) {
  std::vector<double> times;
  for (const Event& event : world.events) {
    if (event.name == name) times.push_back(event.time);
  }
  return times;
}

}  // namespace understudy::test
