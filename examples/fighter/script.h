/* Scripted fighters, for the trial. `luck` is their random state. */
#pragma once

#include <stdint.h>

#include "fight.h"

/* Closes in and plays the combination. He presses a tick or two into the window. */
struct Buttons expert(const struct Fight* fight, int who, uint64_t* luck);
/* Wanders, and throws single blows. */
struct Buttons sparring_partner(const struct Fight* fight, int who, uint64_t* luck);
