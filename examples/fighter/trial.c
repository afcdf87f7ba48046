/* A scripted fighter teaches for five minutes, from the left only. Then he and his clone each spar for ten
 * minutes from either side. It fails if the clone finishes under 0.8 as many combinations, or presses a
 * button that is not available.
 *
 * Usage: fighter_trial [SEED [POLICY]], where POLICY is a file to save the clone as. */
#include <stdio.h>
#include <stdlib.h>

#include "learning.h"
#include "script.h"

enum Driver { TEACHING, TEACHER, CLONE };

static struct Fighter spar(enum Driver driver, us_agent agent, int side, int minutes, uint64_t luck) {
  struct Fight fight = {0};
  start_round(&fight, side);
  for (int tick = 0; tick < minutes * 60 * TICKS_PER_SECOND; ++tick) {
    struct Buttons buttons[2];
    buttons[0] = driver == CLONE ? act(agent, &fight, 0, NULL) : expert(&fight, 0, &luck);
    buttons[1] = sparring_partner(&fight, 1, &luck);
    if (driver == TEACHING) watch(agent, &fight, 0, buttons[0]);
    advance(&fight, buttons);
    if (!round_over(&fight)) continue;
    check(us_end_episode(agent));
    start_round(&fight, side);
  }
  check(us_end_episode(agent));
  return fight.fighters[0];
}

int main(int count, char** arguments) {
  const uint64_t seed = count > 1 ? strtoull(arguments[1], NULL, 10) : 1;
  const us_policy policy = blank_policy();
  const us_agent agent = agent_of(policy, seed, (us_journal){0});
  spar(TEACHING, agent, -1, 5, seed);
  check(us_finish_learning(agent));
  if (count > 2) check(us_policy_save(policy, arguments[2]));

  bool passed = true;
  for (int side = -1; side <= 1; side += 2) {
    const struct Fighter teacher = spar(TEACHER, agent, side, 10, ~seed);
    const struct Fighter clone = spar(CLONE, agent, side, 10, ~seed);
    const double ratio = (double)clone.combinations / teacher.combinations;
    printf("From the %s: teacher %d combinations, clone %d, ratio %.2f; unavailable moves %d\n",
           side < 0 ? "left" : "right", teacher.combinations, clone.combinations, ratio,
           clone.impossible_presses);
    passed = passed && ratio >= 0.8 && clone.impossible_presses == 0;
  }
  check(us_agent_destroy(agent));
  check(us_policy_destroy(policy));
  return passed ? 0 : 1;
}
