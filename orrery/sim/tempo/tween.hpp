#pragma once

#include <orrery/world/reflect/describe.hpp>

// Fields that move from one value to another over time. tween.cpp documents each field.

namespace orrery {

class Registry;

enum class Ease : std::uint8_t { linear, in, out, in_out, back, bounce, elastic };

/// How far along a tween is, when `time` of it has passed. It is exactly 0 at 0, and 1 at 1.
double eased(Ease ease, double time);

struct Tween {
  SharedString field;
  Value to;
  Value from;
  float seconds = 1;
  float delay = 0;
  Ease ease = Ease::in_out;
  std::uint32_t times = 1;
  bool returns = false;
  SharedString name;
  double elapsed = 0;
};

struct Tweens {
  SharedArray<Tween> running;
};

struct TweenEnded {
  Entity entity;
  SharedString field;
  SharedString name;
};

void describe(Describer<Ease>& type);
void describe(Describer<Tween>& type);
void describe(Describer<Tweens>& type);
void describe(Describer<TweenEnded>& type);

/// It needs register_visual.
void register_tweens(Registry& registry);

}  // namespace orrery
