/* A small two-player fighting game. It knows nothing of learning.
 *
 * The combination is jab, kick, uppercut. After a jab or kick lands, the next blow links only if it is
 * pressed in a window of three ticks; any earlier and the fighter stumbles. */
#pragma once

#include <stdbool.h>

enum { TICKS_PER_SECOND = 30, ARENA = 60, FULL_HEALTH = 100, LINK_OPENS = 9, LINK_CLOSES = 11 };
enum Move { IDLE, JAB, KICK, UPPERCUT, STUMBLE, REELING };

struct Buttons {
  int walk; /* -1, 0 or 1. */
  enum Move blow;
};

struct Fighter {
  int place;
  int health;
  enum Move move;
  int move_ticks; /* Since it began. */
  int chain;      /* Blows landed so far in this combination. */
  int since_hit;  /* Ticks since the last of them. */
  int combinations;
  int impossible_presses; /* Of a blow or a step that was not available. */
};

struct Fight {
  struct Fighter fighters[2];
};

/* Everyone back to his corner, keeping the tallies. `first_side` is -1 or 1. */
void start_round(struct Fight* fight, int first_side);
void advance(struct Fight* fight, const struct Buttons buttons[2]);
bool round_over(const struct Fight* fight);

bool is_free(const struct Fighter* fighter);
/* The uppercut needs two blows before it. */
bool can_uppercut(const struct Fighter* fighter);
int reach_of(enum Move blow);
