#pragma once

#include <filesystem>

#include "animation/stride.hpp"
#include "core/schema.hpp"

namespace understudy::animation {

/// What was learned from motion capture: a phase-functioned network, after Holden, Komura and Saito (2017),
/// and kicks. An empty one moves by formula.
struct Motion {
  static constexpr std::size_t weight_sets = 4;
  /// For each of the window's moments a position, a direction and three styles.
  static constexpr std::size_t input_count = std::size_t{Window::size} * 7;
  /// The joints, two contacts and the cadence.
  static constexpr std::size_t output_count = 3 * joint_count + 3;

  static Result<Motion> load(const std::filesystem::path& file);
  static Result<Motion> from_bytes(std::string_view bytes);
  std::string to_bytes() const;

  Stride stride(Window window, double phase) const;

  static Values inputs_for(const Window& window);
  static Values outputs_for(const Stride& stride);
  /// The share of each weight set: a Catmull-Rom spline that runs round through all four.
  static std::array<float, weight_sets> blend_at(double phase);

  /// Each has a row for each weight set and unit in turn, with the bias last.
  std::vector<Values> layers;
  Values centres, scales;  ///< The last layer's answer is in scales from the centres.
  double top_speed = 0;    ///< That it was shown. He takes faster strides of the same kind above it.
  std::vector<Kick> kicks;
};

inline constexpr std::string_view motion_magic = "UNDERMOT";

}  // namespace understudy::animation
