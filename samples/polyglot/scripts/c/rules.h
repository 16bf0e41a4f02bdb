// What the sky and the basket agree on. Positions are from the foot of the board.

#pragma once

#include <orrery.h>

static const double half_width = 1.6;
static const double top = 7.0;
static const double reach = 0.55;

static inline double inside(double x) {
  return or_clamp(x, -half_width, half_width);
}
