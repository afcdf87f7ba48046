// Fits football to tracking, and holds simulated players against tracked ones.
// Arguments: the highlights to learn from, the 2019 game, a policy for the defence, and the plays to run.
#include "bench/football.hpp"

#include <iostream>
#include <map>

#include "common/text.hpp"
#include "datasets/tracking_files.hpp"
#include "engine/play/file.hpp"
#include "engine/play/spread.hpp"
#include "engine/play/stage.hpp"
#include "games/football/defences.hpp"
#include "games/football/generate.hpp"
#include "games/football/routes.hpp"
#include "games/football/samples.hpp"
#include "games/football/state.hpp"
#include "games/football/tracked.hpp"
#include "games/football/written.hpp"
#include "playbook/matchups.hpp"

namespace understudy::bench {
namespace {

using football::yard;
constexpr std::array moments{1.0, 2.0, 3.5};
using Distances = std::map<std::string, std::array<std::vector<double>, moments.size()>>;

/// How far each has run, by his position and, for a receiver, the kind of route that it looks like.
Distances distances_in(std::span<const Tracking> plays) {
  Distances distances;
  for (const Tracking& play : plays) {
    const std::size_t end = play.start() + play.frames_in(moments.back());
    if ((play.label("play_type") != "pass" && !play.frame_of("pass")) || end >= football::whistle_frame(play))
      continue;
    for (const TrackedPlayer& player : play.players) {
      Polyline path;
      for (std::size_t frame = play.start(); frame <= end; ++frame)
        path.push_back((player.at(frame) - Vec2(play.ball.at(play.start()))) / yard);
      const bool receiver = player.team == 0 && football::is_eligible(player.role);
      const bool stays_in = glm::distance(path.front(), path.back()) < 5 && path.back().x < 1;
      const std::string kind = player.role + (!receiver  ? ""
                                              : stays_in ? " block"
                                                         : " " + football::branch_like(path).name);
      for (std::size_t at = 0; at < moments.size(); ++at)
        distances[kind][at].push_back(
            length_of(Polyline(path.begin(), path.begin() + std::lround(10 * moments[at]) + 1)));
    }
  }
  return distances;
}

void compare(const Distances& tracked, const Distances& simulated) {
  constexpr std::size_t enough = 10;
  std::cout << "\n| Who | Tracked | At 1 s | At 2 s | At 3.5 s |\n| --- | --- | --- | --- | --- |\n";
  for (const auto& [kind, runs] : simulated) {
    if (!tracked.contains(kind) || tracked.at(kind)[0].size() < enough || runs[0].size() < enough) continue;
    std::cout << formatted("| {} | {} |", kind, tracked.at(kind)[0].size());
    for (std::size_t at = 0; at < moments.size(); ++at) {
      const double median = percentile(runs[at], 50);
      const double low = percentile(tracked.at(kind)[at], 10);
      const double high = percentile(tracked.at(kind)[at], 90);
      std::cout << formatted(" {:.1f} ({:.1f} to {:.1f}){} |", median, low, high,
                             median < low || median > high ? " outside" : "");
    }
    std::cout << '\n';
  }
}

std::vector<Tracking> simulated(std::span<char*> files, const std::vector<std::string>& defences,
                                std::size_t runs) {
  std::vector<Tracking> plays;
  LoadedFiles loaded;
  for (const char* file : files) {
    for (const std::string& defence : defences) {
      const World world = stage(against(load_play(file), defence), 1, {}, &loaded);
      for (std::size_t run = 0; run < runs; ++run)
        plays.push_back(football::track(varied(world, 1, run), 10));
    }
  }
  return plays;
}

}  // namespace
}  // namespace understudy::bench

int main(int count, char** words) {
  using namespace understudy;
  using namespace understudy::bench;
  const std::span arguments(words, count);
  const std::vector<Tracking> game = read_tracking({arguments[2]}).plays;
  std::vector<Tracking> all = read_tracking({arguments[1]}).plays;
  all.insert(all.end(), game.begin(), game.end());
  fit_bodies(all);
  fit_tackles(game);

  const std::vector<Tracking> scripted =
      simulated(arguments.subspan(4), {"cover-1", "cover-2", "cover-3", "cover-4"}, 10);
  std::cout << "\n| Passes | Dropbacks | Time to throw | Rusher at 2 s | Pressed | Then sacked | Depth | "
               "Separation | After the catch | Log odds of a catch |\n"
               "| --- | --- | --- | --- | --- | --- | --- | --- | --- | --- |\n";
  fit_passing("The 2019 game", game);
  std::vector<Tracking> generated;
  for (Random random(1); generated.size() < 300;) {
    const Play play = football::generate_play(random, {football::coverages()[1 + generated.size() % 4], 0});
    generated.push_back(football::track(stage(play, random.next()), 10));
  }
  fit_passing("Random routes", generated);
  fit_passing("The plays, against coverages", scripted);
  fit_passing("The plays, against the policy", simulated(arguments.subspan(4), {arguments[3]}, 40));
  generated.insert(generated.end(), scripted.begin(), scripted.end());
  compare(distances_in(all), distances_in(generated));
}
