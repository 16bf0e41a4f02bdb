#pragma once

// The C library's transcendental functions round differently from one system to the next. These use
// only +, -, *, / and square roots, which IEEE 754 defines to the bit, so they give one result
// everywhere. Simulation code must use them; ./dev lint checks that it does.
//
// They are accurate to a few units in the last place of a double. sin, cos and tan keep that
// accuracy for angles up to 1e6 radians in size, and beyond that stay bounded and repeatable.

namespace orrery::math {

inline constexpr double pi = 3.141592653589793;
inline constexpr float pi_f = static_cast<float>(pi);

double sin(double angle);
double cos(double angle);
double tan(double angle);
double asin(double sine);
double acos(double cosine);
double atan2(double y, double x);
double exp(double power);
double log(double number);
/// Exact where the exponent is whole and the result is representable.
double pow(double base, double exponent);

inline float sin(float angle) {
  return static_cast<float>(sin(double{angle}));
}
inline float cos(float angle) {
  return static_cast<float>(cos(double{angle}));
}
inline float tan(float angle) {
  return static_cast<float>(tan(double{angle}));
}
inline float asin(float sine) {
  return static_cast<float>(asin(double{sine}));
}
inline float acos(float cosine) {
  return static_cast<float>(acos(double{cosine}));
}
inline float atan2(float y, float x) {
  return static_cast<float>(atan2(double{y}, double{x}));
}
inline float exp(float power) {
  return static_cast<float>(exp(double{power}));
}
inline float log(float number) {
  return static_cast<float>(log(double{number}));
}
inline float pow(float base, float exponent) {
  return static_cast<float>(pow(double{base}, double{exponent}));
}

// Built-ins, because <cmath> takes longer to compile than most files that need these.
inline float sqrt(float number) {
  return __builtin_sqrtf(number);
}
constexpr float abs(float number) {
  return __builtin_fabsf(number);
}
constexpr bool is_finite(float number) {
  return __builtin_isfinite(number) != 0;
}

}  // namespace orrery::math

namespace orrery {

/// Exactly `from` at 0, exactly `to` at 1, and exactly both where they are equal.
constexpr float lerp(float from, float to, float fraction) {
  return fraction >= 1 ? to : from + (to - from) * fraction;
}

}  // namespace orrery
