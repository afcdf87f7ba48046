/* A game that is served well for one match, and then misbehaves in the way that its argument names. */
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <understudy.h>
#include <unistd.h>

static void misbehave(const char* how, us_agent agent) {
  if (strcmp(how, "crash") == 0) raise(SIGKILL);
  if (strcmp(how, "hang") == 0) pause();
  if (strcmp(how, "quit") == 0) exit(3);
  if (strcmp(how, "reward") == 0) us_reward(agent, NAN);
  if (strcmp(how, "goal") == 0) us_reward_named(agent, "style", 1);
  if (strcmp(how, "sensor") == 0) us_sense(agent, "rock", &(float){INFINITY}, 1);
  const char* socket = getenv("UNDERSTUDY_SOCKET");
  if (strcmp(how, "babble") == 0 && socket != NULL) {
    if (write((int)strtol(socket, NULL, 10), "These are not the bytes of any message.", 39) < 0) exit(1);
  }
}

int main(int count, char** words) {
  const us_sensor rock = {.name = "rock"};
  const us_actuator dodge = {.name = "dodge", .kind = US_BUTTON};
  us_policy policy;
  us_game game = {.scripts = "careful|frozen", .rewards = "dodges"};
  us_policy_create(&(us_schema){&rock, 1, &dodge, 1}, &policy);
  us_agent_create(policy, &(us_agent_options){.tick_seconds = 0.1}, game.agents);
  const us_agent agent = game.agents[0];
  int played = 0;
  for (us_match match; us_next_match(&game, &match) == US_OK && match.wanted; ++played) {
    for (uint64_t tick = 0; tick < 100; ++tick) {
      const float distance = (float)((match.seed % 10 + 7 * tick) % 10);
      float dodged = match.scripts[0] == 0 && distance < 3 ? 1 : 0;
      us_sense(agent, "rock", &distance, 1);
      if (played == 1 && tick == 50 && count > 1) misbehave(words[1], agent);
      if (match.scripts[0] == US_DRIVEN) {
        if (count > 1 && strcmp(words[1], "wary") == 0) us_show(agent, "dodge", &(float){distance < 6}, 1);
        us_act(agent, NULL);
        us_action(agent, "dodge", &dodged, 1);
      } else {
        us_show(agent, "dodge", &dodged, 1);
        us_watch(agent);
      }
      us_reward(agent, (dodged != 0) == (distance < 3) ? 1 : 0);
      us_reward_named(agent, "dodges", dodged);
    }
    if (count > 1 && strcmp(words[1], "once") == 0) return us_end_match();
  }
}
