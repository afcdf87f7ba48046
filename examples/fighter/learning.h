/* All that the game needs in order to learn. */
#pragma once

#include <understudy.h>

#include "fight.h"

/* These end the program with Understudy's message if anything fails. */
void check(us_status status);
us_policy blank_policy(void);
us_agent agent_of(us_policy policy, uint64_t seed, us_journal journal);

/* Fighter `who` pressed these buttons, and the policy learns from it. */
void watch(us_agent agent, const struct Fight* fight, int who, struct Buttons buttons);
/* The policy drives him. `quality` may be NULL. */
struct Buttons act(us_agent agent, const struct Fight* fight, int who, float* quality);
