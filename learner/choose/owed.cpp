#include "learner/choose/owed.hpp"

#include "learner/portable.hpp"

namespace understudy::learner {
namespace {

constexpr float near_impossible = 0.05F;
constexpr float near_certain = 0.9F;
/// A little under 1, since a change that comes late does more harm than one that comes early.
constexpr float price_of_a_change = 0.85F;

/// One of the choices but `current`, leaving out the near-impossible.
std::uint32_t draw_another(ValueView chances, std::uint32_t current, Random& random) {
  float best = 0;
  for (std::uint32_t choice = 0; choice < chances.size(); ++choice)
    best = std::max(best, choice == current ? 0 : chances[choice]);
  std::uint32_t drawn = current;
  float total = 0;
  for (std::uint32_t choice = 0; choice < chances.size(); ++choice) {
    if (choice == current || !(chances[choice] > near_impossible * best)) continue;
    total += chances[choice];
    if (random.uniform() * total < chances[choice]) drawn = choice;
  }
  return drawn;
}

}  // namespace

bool Owed::leaves(Account& account, float chance, float steps, Random& random) {
  if (std::isnan(account.owed)) account = {static_cast<float>(random.uniform()), chance};
  const float due = steps == 1 ? chance : 1 - portable::pow(1 - chance, steps);
  account.owed += due;
  account.usual_chance += due * (chance - account.usual_chance);
  // A debt is paid at a moment about as likely as those that ran it up.
  const bool now = chance > near_certain || (account.owed >= 1 && chance >= account.usual_chance / 2);
  account.owed = std::clamp(account.owed - (now ? price_of_a_change : 0), -0.5F, 1.5F);
  return now;
}

std::uint32_t Owed::choose(ValueView chances, std::uint32_t current, float steps, Random& random) {
  const bool stays = current < chances.size() && !leaves(accounts_[current % accounts_.size()],
                                                         std::max(0.0F, 1 - chances[current]), steps, random);
  return stays ? current : draw_another(chances, current, random);
}

}  // namespace understudy::learner
