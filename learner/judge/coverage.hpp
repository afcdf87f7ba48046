#pragma once

#include "learner/perceive/examples.hpp"

namespace understudy::learner {

/// Which values each sensor took while the teacher drove. Trees answer just as firmly where they were never
/// taught, so this is what lowers quality there.
class Coverage {
 public:
  struct Verdict {
    float familiarity = 1;        ///< 1 inside the teaching, and falling to 0 outside it.
    std::uint32_t strangest = 0;  ///< The sensor that lowered it most.
  };

  /// `relevance` has an entry for each feature: 0 to 1, how much it matters to any actuator.
  static Coverage measure(const Examples& examples, const Values& relevance, unsigned threads);

  /// It halves with each cell beyond what is allowed.
  static float familiarity_at(float excess);
  Verdict judge(const Schema& schema, ValueView situation) const;
  /// Completes one that was read from a file. False if it makes no sense.
  bool restore(const Schema& schema);

  friend void fields(auto& io, Coverage& c) { io(c.patches_, c.presences_); }

 private:
  /// The gap, in cells, that stands for a flag or category that was never seen.
  static constexpr std::uint8_t unseen = 4;

  /// A grid over one value, or over two of one vector.
  struct Patch {
    struct Axis {
      std::uint32_t value = 0;
      std::uint32_t cells = 1;
      float lowest = 0;
      float cell_size = 1;

      static Axis over(const Examples& examples, std::uint32_t value);
      /// Where a value falls, in cells from the start.
      float place_of(float number) const { return (number - lowest) / cell_size; }
      float place_of(ValueView situation) const { return cells == 1 ? 0 : place_of(situation[value]); }
      std::size_t cell_at(float place) const {
        return static_cast<std::uint32_t>(std::clamp(place, 0.0F, static_cast<float>(cells - 1)));
      }

      friend void fields(auto& io, Axis& a) { io(a.value, a.cells, a.lowest, a.cell_size); }
    };

    std::uint32_t sensor = 0;
    Axis x, y;
    std::vector<std::uint8_t> gaps;  ///< From each cell to the nearest that was visited, in cells.
    float allowance = 0;             ///< The gap that new play of the same teacher stays within.
    float weight = 1;
    bool ground =
        false;  ///< Of where the agent stands. Its doubt grows smoothly, to a half at the allowance.

    /// Sets the allowance so that nearly all held-out play is within it. Returns by how much some held-out
    /// examples exceed allowances that were set without them; nothing for the ground.
    Values learn(const Examples& examples);
    /// Fills the grid, and returns the gaps of some examples from the folds that they are not in.
    Values survey(const Examples& examples);
    void fill(const Examples& examples, std::size_t stride, const auto& wanted);
    float gap(ValueView situation) const;
    /// How many times a gap halves familiarity.
    float excess(float gap) const {
      return ground ? gap * gap / (allowance * allowance) : weight * (gap - allowance);
    }

    friend void fields(auto& io, Patch& p) {
      io(p.sensor, p.x, p.y, p.gaps, p.allowance, p.weight, p.ground);
    }
  };

  /// A sensor that matters and was never absent, or a list that was never empty.
  struct Presence {
    std::uint32_t sensor = 0;
    bool always = true;
    /// For each field of a list, the categories that its entities had.
    std::vector<std::vector<std::uint8_t>> kinds;

    static Presence of(const Examples& examples, std::uint32_t sensor);
    bool usual(const Schema& schema, ValueView situation) const;

    friend void fields(auto& io, Presence& p) { io(p.sensor, p.always, p.kinds); }
  };

  /// Values of a patch that are sure to be familiar, so that most need no look at their grid. A patch over
  /// two values has none.
  struct Usual {
    std::uint32_t value = 0;
    float lowest = absent;
    float highest = absent;

    static Usual of(const Patch& patch);
  };

  void allow_for_chance(const Examples& examples, unsigned threads);

  std::vector<Patch> patches_;
  std::vector<Usual> usual_;  ///< For each patch.
  std::vector<Presence> presences_;
};

}  // namespace understudy::learner
