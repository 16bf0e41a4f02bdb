#include <orrery/sim/tempo/tween.hpp>

namespace orrery {
namespace {

double cube(double number) {
  return number * number * number;
}

/// A fall, and then three arcs that each last half as long as the one before.
double bounce(double time) {
  constexpr double fall = 1 / 2.75;
  double top = 0;
  double half = fall;
  for (int arc = 0; arc < 3 && time > top + half; ++arc) {
    top += 1.5 * half;
    half /= 2;
  }
  return 1 - (half * half - (time - top) * (time - top)) / (fall * fall);
}

}  // namespace

double eased(Ease ease, double time) {
  if (time <= 0 || time >= 1) {
    return time <= 0 ? 0 : 1;
  }
  const double left = 1 - time;
  switch (ease) {
    case Ease::linear:
      break;
    case Ease::in:
      return cube(time);
    case Ease::out:
      return 1 - cube(left);
    case Ease::in_out:
      return (1 - math::cos(math::pi * time)) / 2;
    case Ease::back: {
      constexpr double overshoot = 1.7;  // It goes a tenth too far.
      return 1 - (overshoot + 1) * cube(left) + overshoot * left * left;
    }
    case Ease::bounce:
      return bounce(time);
    case Ease::elastic:
      return 1 - left * math::exp(-6 * time) * math::cos(7 * math::pi * time);
  }
  return time;
}

void describe(Describer<Ease>& type) {
  type.name("Ease", "How a tween's speed changes.");
  type.values({"linear", "in", "out", "in_out", "back", "bounce", "elastic"});
}

}  // namespace orrery
