// Measures the 3D replay for bench/replay.py. Given only a folder, it writes a 90-minute Tracab match there.
#include <chrono>
#include <format>
#include <fstream>
#include <iostream>

#include <nlohmann/json.hpp>

#include "animation/labels.hpp"
#include "common/refusal.hpp"
#include "datasets/match_files.hpp"
#include "engine/footage.hpp"
#include "render/solid/camera.hpp"
#include "render/solid/troupe.hpp"
#include "studies/footwork.hpp"
#include "studies/motion_training.hpp"

namespace {

using namespace understudy;
using namespace animation;
using Json = nlohmann::ordered_json;
namespace fs = std::filesystem;

double milliseconds(const auto& work) {
  const auto began = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - began).count();
}

void write_long_match(const fs::path& folder) {
  const Game& game = game_named("soccer-11");
  const auto match = Footage::of(game, game.reset(1), 90 * 60, "").match;
  std::ofstream(folder / "match.xml") << std::format(
      R"(<match iFrameRateFps="{}" fPitchXSizeMeters="105" fPitchYSizeMeters="68"><period iId="1" iStartFrame="0" iEndFrame="{}"/></match>)",
      match->frame_rate, match->frames);
  std::ofstream lines(folder / "match.dat");
  for (std::size_t frame = 0; frame < match->frames; ++frame) {
    const auto centimetres = [&](const Trail& trail) {
      return glm::ivec3(100.0 * trail.spell_at(frame)->at(frame));
    };
    lines << frame << ':';
    for (const TrackedPlayer& player : match->players) {
      const glm::ivec3 at = centimetres(player.trail);
      lines << std::format("{},1,{},{},{},0.00;", 1 - player.team, player.number, at.x, at.y);
    }
    const glm::ivec3 ball = centimetres(match->ball);
    lines << std::format(":{},{},{},0.0,H,Alive;:\n", ball.x, ball.y, ball.z);
  }
}

/// One cycle of a clip, played over and over on each player's path, facing along it. If `paced`, it goes
/// round as fast as his speed asks.
Poser looped(const Tracking& match, const Clip& clip, bool paced) {
  const std::vector<Example> frames = examples_of(clip);
  const auto length = std::min<std::size_t>(
      frames.size(), std::lround(frame_rate / frames[frames.size() / 2].stride.cadence));
  const std::vector<Example> cycle(frames.begin() + (frames.size() - length) / 2,
                                   frames.begin() + (frames.size() + length) / 2);
  return [&match, cycle, paced, along = 0.0, last = 0.0](std::size_t player, double time) mutable {
    const Spell& spell = *match.players[player].trail.spell_at(time * match.frame_rate);
    const auto place = [&](double later) { return Vec2(spell.at((time + later) * match.frame_rate)); };
    const Vec2 velocity = (place(0.2) - place(-0.2)) / 0.4;
    const double pace = paced ? glm::length(velocity) / glm::length(cycle[0].window.velocity()) : 1;
    along += std::max(0.0, time - std::exchange(last, time)) * frame_rate * pace;
    const auto joints = [&](std::size_t next) {
      return cycle[(static_cast<std::size_t>(along) + next) % cycle.size()].stride.joints;
    };
    return Root{place(0), std::atan2(velocity.y, velocity.x)}.to_world(
        blend(joints(0), joints(1), glm::fract(along)));
  };
}

Json json_of(const Footwork& measured) {
  return {{"off_path", measured.off_path.value()},
          {"slide", measured.slide.value()},
          {"planted", measured.slide.count / measured.off_path.count / 2},
          {"blow_ups", measured.blow_ups}};
}

Json timings(const std::shared_ptr<const Tracking>& match, const std::shared_ptr<const Motion>& motion) {
  Troupe troupe(match, motion);
  const auto show = [&](double time) {
    return milliseconds([&] {
      Camera::broadcast(*match, {}, time);
      for (std::size_t player = 0; player < match->players.size(); ++player) troupe.pose(player, time);
    });
  };
  std::vector<double> frames;
  std::vector<double> seeks;
  Random random;
  show(0);
  while (frames.size() < 900) frames.push_back(show((frames.size() + 1) / frame_rate));
  while (seeks.size() < 100) seeks.push_back(show(random.uniform(0, match->seconds())));
  std::ranges::sort(frames);
  std::ranges::sort(seeks);
  return {{"frame_ms", frames[450]},
          {"frame_ms_p99", frames[891]},
          {"seek_ms", seeks[50]},
          {"seek_ms_worst", seeks.back()}};
}

}  // namespace

int main(int count, char** arguments) try {
  if (count == 2) return write_long_match(arguments[1]), 0;
  if (count != 4) throw Refusal("usage: bench_replay FOLDER, or bench_replay MATCH X.motion LOOP.bvh|-");
  std::shared_ptr<const Tracking> match;
  Json report{{"open_ms", milliseconds([&] { match = Footage::of(read_match(arguments[1])).match; })}};
  const bool with_footwork = std::string_view(arguments[3]) != "-";
  for (const auto& [name, motion] :
       {std::pair{"network", must(Motion::load(arguments[2]))}, {"procedural", Motion()}}) {
    const auto shared = std::make_shared<const Motion>(motion);
    report[name] = timings(match, shared);
    if (with_footwork) report[name].update(json_of(footwork_of(match, shared)));
  }
  for (const bool paced : {false, true}) {
    if (with_footwork)
      report[paced ? "paced loop" : "loop"] =
          json_of(footwork_of(*match, looped(*match, load_clip(arguments[3]), paced)));
  }
  std::cout << report.dump(2) << '\n';
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
