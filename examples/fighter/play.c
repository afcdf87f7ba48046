/* Fight, in a terminal, an opponent who learns your combinations as you play.
 *
 * Usage: fighter [FILE.policy [FILE.journal]]. With a policy, he remembers from one game to the next. With a
 * journal, `understudy view FILE.journal` shows the fight as it goes on. */
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

#include "learning.h"

/* A terminal tells of presses and not of releases, so each one walks this far. */
enum { STEP_TICKS = 4, CONTROL_C = 3 };

static struct termios usual_terminal;

static void take_keys_at_once(void) {
  struct termios raw = usual_terminal;
  raw.c_lflag &= ~(tcflag_t)(ICANON | ECHO | ISIG);
  tcsetattr(STDIN_FILENO, TCSANOW, &raw);
}

/* False once he quits. Presses that the game would ignore are left out, so they are not taught. */
static bool read_buttons(const struct Fighter* self, struct Buttons* buttons) {
  static int steps_left;
  *buttons = (struct Buttons){0, IDLE};
  for (char key; poll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, 1, 0) > 0;) {
    if (read(STDIN_FILENO, &key, 1) != 1 || key == 'q' || key == CONTROL_C) return false;
    if (key == 'a' || key == 'd') steps_left = key == 'a' ? -STEP_TICKS : STEP_TICKS;
    if (key == 'j' || key == 'k' || (key == 'l' && can_uppercut(self))) buttons->blow = JAB + (key - 'j');
  }
  if (buttons->blow == IDLE) buttons->walk = (steps_left > 0) - (steps_left < 0);
  steps_left -= buttons->walk;
  if (!is_free(self)) *buttons = (struct Buttons){0, IDLE};
  return true;
}

static void draw(const struct Fight* fight, float quality) {
  char heads[ARENA + 1] = {0}, floor[ARENA + 1] = {0};
  memset(heads, ' ', ARENA);
  memset(floor, '_', ARENA);
  for (int who = 0; who < 2; ++who) {
    const struct Fighter* self = &fight->fighters[who];
    const int way = fight->fighters[!who].place > self->place ? 1 : -1;
    heads[self->place] = self->move == REELING ? '*' : self->move == STUMBLE ? '?' : "YU"[who];
    floor[self->place] = 'A';
    if (self->move >= JAB && self->move <= UPPERCUT)
      (self->move == KICK ? floor : heads)[self->place + way] = " -=^"[self->move];
  }
  const struct Fighter *you = &fight->fighters[0], *rival = &fight->fighters[1];
  printf(
      "\033[H\033[JYou: health %3d, combinations %d   Understudy: health %3d, combinations %d, quality "
      "%.0f%%\n\n"
      "%s\n%s\n\n%s\n\na d walk   j jab   k kick   l uppercut   q quit\nLand a jab, then kick and uppercut "
      "as the bar fills.\n",
      you->health, you->combinations, rival->health, rival->combinations, 100 * quality, heads, floor,
      you->chain > 0 && you->since_hit <= LINK_CLOSES ? &"###########"[LINK_CLOSES - you->since_hit] : "");
  fflush(stdout);
}

int main(int count, char** arguments) {
  if (tcgetattr(STDIN_FILENO, &usual_terminal) != 0)
    return fputs("The fighter needs a terminal.\n", stderr), 1;
  const char* file = count > 1 ? arguments[1] : NULL;
  us_policy policy = {0};
  if (file != NULL && access(file, F_OK) == 0) check(us_policy_load(file, &policy));
  if (policy.id == 0) policy = blank_policy();
  us_journal journal = {0};
  if (count > 2) check(us_journal_open(arguments[2], policy, &journal));
  /* One policy: an agent watches you, and another drives your opponent. */
  const us_agent watcher = agent_of(policy, 1, journal), opponent = agent_of(policy, 2, journal);

  take_keys_at_once();
  struct Fight fight = {0};
  start_round(&fight, -1);
  for (struct Buttons buttons[2]; read_buttons(&fight.fighters[0], &buttons[0]);) {
    float quality;
    /* He acts first, or he could copy your press on the very tick that you make it. */
    buttons[1] = act(opponent, &fight, 1, &quality);
    watch(watcher, &fight, 0, buttons[0]);
    advance(&fight, buttons);
    draw(&fight, quality);
    poll(NULL, 0, 1000 / TICKS_PER_SECOND);
    if (!round_over(&fight)) continue;
    check(us_end_episode(watcher));
    check(us_end_episode(opponent));
    start_round(&fight, -1);
  }
  tcsetattr(STDIN_FILENO, TCSANOW, &usual_terminal);
  check(us_finish_learning(watcher));
  if (file != NULL) check(us_policy_save(policy, file));
  return us_shutdown();
}
