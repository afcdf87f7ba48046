#pragma once

#include "core/random.hpp"
#include "learner/move/movement.hpp"
#include "learner/move/tracks.hpp"

namespace understudy::learner {

/// Lets a movement take the place of some teachers for a few seconds, while all else goes as it was recorded.
/// Reusing one avoids allocation.
class Rollout {
 public:
  struct Scene {
    Rows cast;              ///< The example at which each one starts.
    std::size_t beats = 0;  ///< At most.
    bool together = false;  ///< They see each other, and not the teachers.
    Triple stretch{1, 1, 1};
    std::array<float, Sight::plan_size> plan{};
  };

  Rollout(const Tracks& tracks, const Movement& movement) : tracks_(tracks), movement_(movement) {}

  /// Returns the count of steps that its movers took. `noise` blurs what they see, as training wants.
  std::size_t play(const Scene& scene, const float* weights, Random* noise = nullptr);
  /// Adds how far each mover was from his teacher to `sums`, by beat, and 1 to `counts`.
  void tally(Values& sums, Values& counts) const;
  /// Returns the loss, and adds its gradient, negated, at the weights and at the plan. It is mostly the
  /// distance from each teacher.
  double learn(const float* transposed, float* gradient, std::array<float, Sight::plan_size>& plan);

 private:
  struct Mover {
    std::uint32_t row = 0;  ///< The teacher's example, or `ended`.
    Body body;
    std::array<float, Attention::memory_size> memory{};
  };
  struct Beat {
    std::vector<Mover> movers;       ///< The whole cast, as the beat begins.
    Rows moving;                     ///< Those who have a next example.
    std::vector<Values> situations;  ///< As each of those sees it.
    Rows seen;                       ///< Which of the cast each entity of the pass is, or `ended`.
    Attention::Pass pass;
  };

  void stage(Beat& beat, std::size_t index, std::uint32_t mover) const;
  /// Blames `from` for how much further it is from `to` than `allowed`.
  void pull(const Triple& from, const Triple& to, float weight, Triple& blame, float allowed = 0);
  float miss_of(const Mover& mover) const;
  void clip(Mover& blame) const;
  void blame_distances(const Beat& beat, float weight);
  void blame_spacing(const Beat& beat, float weight);
  void blame_contacts(const Beat& beat, float weight);
  void trace_pushes(const Beat& beat, std::size_t age);
  void trace_sight(const Beat& beat, std::array<float, Sight::plan_size>& plan);

  const Tracks& tracks_;
  const Movement& movement_;
  Scene scene_;
  std::vector<Beat> beats_;
  std::size_t played_ = 0;
  std::vector<Mover> blame_;  ///< The gradient at each one's body and memory.
  Attention::Pass slopes_;
  double loss_ = 0;
};

}  // namespace understudy::learner
