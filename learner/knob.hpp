#pragma once
#include <cstdlib>
#define KNOB(name, fallback)                                                               \
  ([] {                                                                                    \
    static const double v = std::getenv(name) ? std::atof(std::getenv(name)) : (fallback); \
    return v;                                                                              \
  }())
