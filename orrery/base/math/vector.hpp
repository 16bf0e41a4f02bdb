#pragma once

#include <orrery/base/math/scalar.hpp>

namespace orrery {

struct Vec2 {
  float x = 0;
  float y = 0;

  constexpr bool operator==(const Vec2&) const = default;
};

struct Vec3 {
  float x = 0;
  float y = 0;
  float z = 0;

  constexpr bool operator==(const Vec3&) const = default;
};

struct Vec4 {
  float x = 0;
  float y = 0;
  float z = 0;
  float w = 0;

  constexpr bool operator==(const Vec4&) const = default;
};

/// Linear light, not sRGB, with alpha that is not premultiplied.
struct Color {
  float r = 1;
  float g = 1;
  float b = 1;
  float a = 1;

  constexpr bool operator==(const Color&) const = default;
};

constexpr Vec2 operator+(Vec2 a, Vec2 b) {
  return {a.x + b.x, a.y + b.y};
}
constexpr Vec2 operator-(Vec2 a, Vec2 b) {
  return {a.x - b.x, a.y - b.y};
}
constexpr Vec2 operator*(Vec2 v, float factor) {
  return {v.x * factor, v.y * factor};
}
inline float length(Vec2 v) {
  return math::sqrt(v.x * v.x + v.y * v.y);
}

constexpr Vec3 operator+(Vec3 a, Vec3 b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}
constexpr Vec3 operator-(Vec3 a, Vec3 b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}
constexpr Vec3 operator*(Vec3 a, Vec3 b) {
  return {a.x * b.x, a.y * b.y, a.z * b.z};
}
constexpr Vec3 operator-(Vec3 v) {
  return {-v.x, -v.y, -v.z};
}
constexpr Vec3 operator*(Vec3 v, float factor) {
  return {v.x * factor, v.y * factor, v.z * factor};
}
constexpr Vec3 operator/(Vec3 v, float divisor) {
  return {v.x / divisor, v.y / divisor, v.z / divisor};
}
constexpr Vec3& operator+=(Vec3& a, Vec3 b) {
  return a = a + b;
}
constexpr Vec3& operator-=(Vec3& a, Vec3 b) {
  return a = a - b;
}

constexpr float dot(Vec3 a, Vec3 b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}
constexpr Vec3 cross(Vec3 a, Vec3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline float length(Vec3 v) {
  return math::sqrt(dot(v, v));
}

/// `fallback` for a vector with no length.
inline Vec3 normalize(Vec3 v, Vec3 fallback = {}) {
  const float size = length(v);
  return size > 0 ? v / size : fallback;
}

constexpr Vec3 abs(Vec3 v) {
  return {math::abs(v.x), math::abs(v.y), math::abs(v.z)};
}
constexpr Vec3 min(Vec3 a, Vec3 b) {
  return {a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y, a.z < b.z ? a.z : b.z};
}
constexpr Vec3 max(Vec3 a, Vec3 b) {
  return {a.x > b.x ? a.x : b.x, a.y > b.y ? a.y : b.y, a.z > b.z ? a.z : b.z};
}
constexpr bool is_finite(Vec3 v) {
  return math::is_finite(v.x) && math::is_finite(v.y) && math::is_finite(v.z);
}

constexpr Vec3 lerp(Vec3 from, Vec3 to, float fraction) {
  return {lerp(from.x, to.x, fraction), lerp(from.y, to.y, fraction), lerp(from.z, to.z, fraction)};
}

}  // namespace orrery
