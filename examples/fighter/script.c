#include "script.h"

#include <stdlib.h>

static bool chance(uint64_t* luck, unsigned percent) {
  *luck = *luck * 6364136223846793005U + 1442695040888963407U;
  return (*luck >> 33) % 100 < percent;
}

struct Buttons expert(const struct Fight* fight, int who, uint64_t* luck) {
  const struct Fighter *self = &fight->fighters[who], *rival = &fight->fighters[!who];
  const int offset = rival->place - self->place;
  if (!is_free(self)) return (struct Buttons){0, IDLE};
  if (self->chain > 0) {
    const bool now = self->since_hit >= LINK_OPENS && chance(luck, 70);
    return (struct Buttons){0, now ? JAB + self->chain : IDLE};
  }
  if (abs(offset) > reach_of(JAB)) return (struct Buttons){offset > 0 ? 1 : -1, IDLE};
  return (struct Buttons){0, chance(luck, 40) ? JAB : IDLE};
}

struct Buttons sparring_partner(const struct Fight* fight, int who, uint64_t* luck) {
  const struct Fighter *self = &fight->fighters[who], *rival = &fight->fighters[!who];
  const int offset = rival->place - self->place;
  if (!is_free(self)) return (struct Buttons){0, IDLE};
  if (abs(offset) <= reach_of(KICK) && chance(luck, 12))
    return (struct Buttons){0, chance(luck, 50) ? JAB : KICK};
  const int toward = offset > 0 ? 1 : -1;
  return (struct Buttons){chance(luck, 50) ? 0 : chance(luck, 55) ? toward : -toward, IDLE};
}
