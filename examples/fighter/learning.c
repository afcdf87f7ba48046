#include "learning.h"

#include <stdio.h>
#include <stdlib.h>

#define COUNT(items) (sizeof(items) / sizeof(items)[0])

/* What a player can see on the screen. */
static const us_sensor sensors[] = {
    {.name = "rival", .kind = US_NUMBER}, /* How far to his right. */
    {.name = "distance", .kind = US_NUMBER},
    {.name = "rival_move", .kind = US_CATEGORY, .categories = "idle|jab|kick|uppercut|stumble|reeling"},
    {.name = "chain", .kind = US_NUMBER},
    {.name = "since_hit", .kind = US_NUMBER},
    {.name = "free", .kind = US_FLAG},
    {.name = "can_uppercut", .kind = US_FLAG},
};
static const us_actuator actuators[] = {
    {.name = "jab", .kind = US_BUTTON, .when = "free"},
    {.name = "kick", .kind = US_BUTTON, .when = "free"},
    {.name = "uppercut", .kind = US_BUTTON, .when = "can_uppercut"},
    {.name = "walk", .kind = US_CATEGORY, .categories = "stay|left|right", .when = "free"},
};
/* So what is shown from one side is learned for both. */
static const us_mirror mirror = {.negate = "rival", .swap = "walk.left|walk.right"};

void check(us_status status) {
  if (status == US_OK) return;
  fprintf(stderr, "%s\n", us_message());
  exit(1);
}

us_policy blank_policy(void) {
  us_policy policy;
  check(us_policy_create(
      &(us_schema){sensors, COUNT(sensors), actuators, COUNT(actuators), .mirror = &mirror}, &policy));
  return policy;
}

us_agent agent_of(us_policy policy, uint64_t seed, us_journal journal) {
  const us_agent_options options = {.tick_seconds = 1.0 / TICKS_PER_SECOND, .seed = seed, .journal = journal};
  us_agent agent;
  check(us_agent_create(policy, &options, &agent));
  return agent;
}

static void sense(us_agent agent, const struct Fight* fight, int who) {
  const struct Fighter *self = &fight->fighters[who], *rival = &fight->fighters[!who];
  const int offset = rival->place - self->place;
  const int values[] = {offset,          abs(offset),   rival->move,       self->chain,
                        self->since_hit, is_free(self), can_uppercut(self)};
  for (size_t at = 0; at < COUNT(sensors); ++at)
    us_sense(agent, sensors[at].name, &(float){(float)values[at]}, 1);
}

void watch(us_agent agent, const struct Fight* fight, int who, struct Buttons buttons) {
  sense(agent, fight, who);
  if (buttons.blow != IDLE) us_show(agent, actuators[buttons.blow - JAB].name, &(float){1}, 1);
  us_show_category(agent, "walk", buttons.walk < 0 ? "left" : buttons.walk > 0 ? "right" : "stay");
  check(us_watch(agent));
}

struct Buttons act(us_agent agent, const struct Fight* fight, int who, float* quality) {
  sense(agent, fight, who);
  check(us_act(agent, quality));
  const char* walk;
  check(us_action_category(agent, "walk", &walk));
  struct Buttons buttons = {walk[0] == 'l' ? -1 : walk[0] == 'r' ? 1 : 0, IDLE};
  for (enum Move blow = JAB; blow <= UPPERCUT; ++blow) {
    float pressed;
    check(us_action(agent, actuators[blow - JAB].name, &pressed, 1));
    if (pressed > 0) buttons.blow = blow;
  }
  return buttons;
}
