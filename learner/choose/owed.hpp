#pragma once

#include <array>

#include "learner/choose/rut.hpp"
#include "learner/graph/trail.hpp"

namespace understudy::learner {

/// Makes choices at the rates that their chances give, with far less noise than drawing each afresh. The
/// chance of leaving the choice in progress is added up, and it is left when a whole change is owed. So a
/// clone cannot freeze, and holds a choice about as long as its teacher did.
class Owed {
 public:
  /// `chances` sum to 1, for one step. `current` may be `nowhere`.
  std::uint32_t choose(ValueView chances, std::uint32_t current, float steps, Random& random);

  Rut rut;

 private:
  struct Account {
    float owed = absent;     ///< It starts at random, or agents would march in step.
    float usual_chance = 0;  ///< At which it was run up.
  };

  static bool leaves(Account& account, float chance, float steps, Random& random);

  std::array<Account, 16> accounts_;  ///< For each choice in progress. Past this many, they share.
};

}  // namespace understudy::learner
