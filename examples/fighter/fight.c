#include "fight.h"

#include <stdlib.h>

static const struct {
  int lands_on, lasts, reach, damage;
} moves[] = {[JAB] = {3, 7, 4, 3},
             [KICK] = {5, 9, 6, 5},
             [UPPERCUT] = {6, 24, 7, 14},
             [STUMBLE] = {0, 14, 0, 0},
             [REELING] = {0, 18, 0, 0}};

enum { NEAREST = 3, LONGEST_MEMORY = 30 };

bool is_free(const struct Fighter* fighter) {
  return fighter->move == IDLE;
}

bool can_uppercut(const struct Fighter* fighter) {
  return is_free(fighter) && fighter->chain == 2;
}

int reach_of(enum Move blow) {
  return moves[blow].reach;
}

static void begin(struct Fighter* fighter, enum Move move) {
  fighter->move = move;
  fighter->move_ticks = 0;
}

static void obey(struct Fighter* fighter, const struct Fighter* rival, struct Buttons buttons) {
  if (buttons.blow == IDLE && buttons.walk == 0) return;
  if (!is_free(fighter) || (buttons.blow == UPPERCUT && !can_uppercut(fighter))) {
    ++fighter->impossible_presses;
  } else if (buttons.blow == IDLE) {
    const int next = fighter->place + buttons.walk;
    if (next >= 0 && next < ARENA && abs(next - rival->place) >= NEAREST) fighter->place = next;
  } else if (fighter->chain > 0 && fighter->since_hit < LINK_OPENS) {
    fighter->chain = 0;
    begin(fighter, STUMBLE);
  } else {
    if ((int)buttons.blow != JAB + fighter->chain) fighter->chain = 0;
    begin(fighter, buttons.blow);
  }
}

static bool lands(const struct Fighter* fighter, const struct Fighter* rival) {
  return moves[fighter->move].damage > 0 && fighter->move_ticks == moves[fighter->move].lands_on &&
         abs(fighter->place - rival->place) <= reach_of(fighter->move);
}

static void hit(struct Fighter* fighter, struct Fighter* rival, enum Move blow) {
  fighter->chain = (int)blow == JAB + fighter->chain ? fighter->chain + 1 : 0;
  fighter->since_hit = 0;
  rival->health -= moves[blow].damage;
  rival->chain = 0;
  begin(rival, REELING);
  if (blow != UPPERCUT) return;
  ++fighter->combinations;
  fighter->chain = 0;
  const int thrown = rival->place + (rival->place > fighter->place ? 10 : -10);
  rival->place = thrown < 0 ? 0 : thrown >= ARENA ? ARENA - 1 : thrown;
}

static void age(struct Fighter* fighter) {
  if (!is_free(fighter) && ++fighter->move_ticks >= moves[fighter->move].lasts) begin(fighter, IDLE);
  if (fighter->since_hit < LONGEST_MEMORY) ++fighter->since_hit;
  if (is_free(fighter) && fighter->since_hit > LINK_CLOSES) fighter->chain = 0;
}

void advance(struct Fight* fight, const struct Buttons buttons[2]) {
  struct Fighter* both = fight->fighters;
  for (int who = 0; who < 2; ++who) obey(&both[who], &both[!who], buttons[who]);
  const struct Fight before = *fight; /* So that two blows may land at once. */
  for (int who = 0; who < 2; ++who) {
    if (lands(&before.fighters[who], &before.fighters[!who]))
      hit(&both[who], &both[!who], before.fighters[who].move);
  }
  for (int who = 0; who < 2; ++who) age(&both[who]);
}

void start_round(struct Fight* fight, int first_side) {
  for (int who = 0; who < 2; ++who) {
    struct Fighter* fighter = &fight->fighters[who];
    *fighter = (struct Fighter){.place = ARENA / 2 + (who == 0 ? first_side : -first_side) * 12,
                                .health = FULL_HEALTH,
                                .since_hit = LONGEST_MEMORY,
                                .combinations = fighter->combinations,
                                .impossible_presses = fighter->impossible_presses};
  }
}

bool round_over(const struct Fight* fight) {
  return fight->fighters[0].health <= 0 || fight->fighters[1].health <= 0;
}
