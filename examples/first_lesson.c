/* Teaches an agent to dodge, then lets it play. It needs only the C library. */
#include <stdio.h>
#include <stdlib.h>
#include <understudy.h>

int main(void) {
  const us_sensor rock = {.name = "rock", .kind = US_VECTOR};
  const us_actuator dodge = {.name = "dodge", .kind = US_CATEGORY, .categories = "stay|left|right"};
  us_policy policy;
  us_agent agent;
  if (us_policy_create(&(us_schema){&rock, 1, &dodge, 1}, &policy) || us_agent_create(policy, NULL, &agent))
    return puts(us_message()), 1;

  for (int tick = 0; tick < 600; ++tick) {
    const float x = (float)(rand() % 1000) / 100 - 5, y = (float)(rand() % 1000) / 100;
    us_sense(agent, "rock", (float[]){x, y}, 2);
    us_show_category(agent, "dodge", y > 4 ? "stay" : x > 0 ? "left" : "right"); /* Your player's input. */
    if (us_watch(agent)) puts(us_message());
  }
  us_finish_learning(agent); /* A game need not wait for this. */

  float quality;
  const char* choice;
  us_sense(agent, "rock", (float[]){2, 1}, 2);
  if (us_act(agent, &quality)) puts(us_message());
  us_action_category(agent, "dodge", &choice);
  printf("dodge %s, quality %.2f\n", choice, quality);
  return us_agent_destroy(agent) || us_policy_destroy(policy);
}
