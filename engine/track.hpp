#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <vector>

#include "common/geometry.hpp"

namespace understudy {

/// Positions at a steady rate, joined by straight lines. Copies share the positions.
template <class Vec>
class Track {
 public:
  /// Time 0 is `first_frame`. There must be at least one position.
  Track(std::vector<Vec> positions, double frame_rate, std::size_t first_frame = 0)
      : positions_(std::make_shared<const std::vector<Vec>>(std::move(positions))),
        frame_rate_(frame_rate),
        first_frame_(static_cast<double>(first_frame)) {}

  bool over(double time) const { return frame_at(time) >= last_frame(); }

  Vec position(double time) const {
    const double frame = std::min(frame_at(time), last_frame());
    const double before = std::floor(frame);
    return at(before) + (frame - before) * (at(std::ceil(frame)) - at(before));
  }

  /// That of the stretch which led here, so that on a frame it tells nothing of the next.
  Vec velocity(double time) const {
    const double frame = std::ceil(frame_at(time));
    return frame < 1 || frame > last_frame() ? Vec{} : (at(frame) - at(frame - 1)) * frame_rate_;
  }

 private:
  /// A time that misses a frame only by rounding is on it.
  double frame_at(double time) const {
    const double frame = first_frame_ + time * frame_rate_;
    return std::abs(frame - std::round(frame)) < 1e-6 ? std::round(frame) : frame;
  }
  double last_frame() const { return static_cast<double>(positions_->size() - 1); }
  const Vec& at(double frame) const { return (*positions_)[static_cast<std::size_t>(frame)]; }

  std::shared_ptr<const std::vector<Vec>> positions_;
  double frame_rate_;
  double first_frame_;
};

}  // namespace understudy
