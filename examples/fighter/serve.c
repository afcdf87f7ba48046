/* For `understudy match` and the like to drive; or, given their words, it runs them itself. */
#include "learning.h"
#include "script.h"

int main(int count, const char** words) {
  if (count > 1) check(us_start_command(words + 1, (size_t)count - 1));
  const us_policy policy = blank_policy();
  const us_journal none = {0};
  const us_game game = {{agent_of(policy, 1, none), agent_of(policy, 2, none)}, .scripts = "expert|partner"};
  for (us_match match; check(us_next_match(&game, &match)), match.wanted;) {
    struct Fight fight = {0};
    start_round(&fight, -1);
    for (int tick = 0; tick < 60 * TICKS_PER_SECOND && !round_over(&fight); ++tick) {
      struct Buttons buttons[2];
      for (int who = 0; who < 2; ++who) {
        const int script = match.scripts[who];
        if (script == US_DRIVEN) buttons[who] = act(game.agents[who], &fight, who, 0);
        if (script == US_DRIVEN) continue;
        buttons[who] = (script == 0 ? expert : sparring_partner)(&fight, who, &match.seed);
        watch(game.agents[who], &fight, who, buttons[who]);
      }
      const int lead = fight.fighters[0].health - fight.fighters[1].health;
      advance(&fight, buttons);
      const int gain = fight.fighters[0].health - fight.fighters[1].health - lead;
      for (int who = 0; who < 2; ++who) check(us_reward(game.agents[who], (float)(who == 0 ? gain : -gain)));
    }
  }
}
