#include "engine/playback.hpp"

#include <algorithm>
#include <cmath>

#include "engine/engine.hpp"

namespace understudy {
namespace {

constexpr long ticks_per_key_frame = 30;

}  // namespace

Playback::Playback(const Game& game, World start, double seconds, const Progress& progress)
    : game_(&game), last_(start), current_(std::move(start)) {
  const long ticks = std::lround(seconds / game.tick_seconds());
  for (long tick = 0;; ++tick, step(game, last_)) {
    if (tick % ticks_per_key_frame == 0) {
      key_frames_.push_back(last_);
      if (progress) progress(static_cast<double>(tick) / static_cast<double>(ticks + 1));
    }
    if (tick >= ticks) break;
  }
}

const World& Playback::at(double time) {
  const long first = key_frames_.front().tick;
  const long tick = std::clamp(std::lround(time / game_->tick_seconds()), first, last_.tick);
  const World& key_frame = key_frames_[(tick - first) / ticks_per_key_frame];
  if (current_.tick > tick || current_.tick < key_frame.tick) current_ = key_frame;
  while (current_.tick < tick) step(*game_, current_);
  return current_;
}

}  // namespace understudy
