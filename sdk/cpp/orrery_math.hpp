// Mathematics that gives the same bits in every language, on every machine. The standard library's
// sin, exp and pow do not.

#pragma once

namespace orrery::sdk {

namespace math {

inline constexpr double pi = 3.141592653589793;

double sin(double angle);
double cos(double angle);
double tan(double angle);
double asin(double sine);
double acos(double cosine);
double exp(double power);
double log(double number);
double atan2(double y, double x);
double pow(double base, double exponent);
inline double sqrt(double number) {
  return __builtin_sqrt(number);
}
constexpr double clamp(double x, double low, double high) {
  return x < low ? low : x > high ? high : x;
}

}  // namespace math

/// Gives a vector its arithmetic, part by part. `Self` has `map` and `sum`.
template <class Self>
struct Arithmetic {
  friend constexpr Self operator+(Self a, Self b) {
    return a.map(b, [](float x, float y) { return x + y; });
  }
  friend constexpr Self operator-(Self a, Self b) {
    return a.map(b, [](float x, float y) { return x - y; });
  }
  friend constexpr Self operator*(Self a, Self b) {
    return a.map(b, [](float x, float y) { return x * y; });
  }
  friend constexpr Self operator*(Self a, float by) {
    return a.map(a, [by](float x, float) { return x * by; });
  }
  friend constexpr Self operator*(float by, Self a) { return a * by; }
  friend constexpr Self operator/(Self a, float by) {
    return a.map(a, [by](float x, float) { return x / by; });
  }
  friend constexpr Self operator-(Self a) {
    return a.map(a, [](float x, float) { return -x; });
  }
  friend constexpr Self& operator+=(Self& a, Self b) { return a = a + b; }
  friend constexpr Self& operator-=(Self& a, Self b) { return a = a - b; }
  constexpr bool operator==(const Arithmetic&) const = default;

  [[nodiscard]] constexpr float dot(Self other) const { return (self() * other).sum(); }
  [[nodiscard]] float length() const { return __builtin_sqrtf(dot(self())); }
  [[nodiscard]] Self normalized() const { return length() > 0 ? self() / length() : self(); }
  [[nodiscard]] constexpr Self lerp(Self to, float t) const {
    return t >= 1 ? to : self() + (to - self()) * t;
  }

 private:
  [[nodiscard]] constexpr Self self() const { return static_cast<const Self&>(*this); }
};

struct Vec2 : Arithmetic<Vec2> {
  float x = 0, y = 0;

  constexpr Vec2() = default;
  constexpr Vec2(double x_, double y_) : x(static_cast<float>(x_)), y(static_cast<float>(y_)) {}
  constexpr bool operator==(const Vec2&) const = default;

  constexpr Vec2 map(Vec2 b, auto with) const { return {with(x, b.x), with(y, b.y)}; }
  [[nodiscard]] constexpr float sum() const { return x + y; }
};

struct Vec3 : Arithmetic<Vec3> {
  float x = 0, y = 0, z = 0;

  constexpr Vec3() = default;
  constexpr Vec3(double x_, double y_, double z_)
      : x(static_cast<float>(x_)), y(static_cast<float>(y_)), z(static_cast<float>(z_)) {}
  constexpr bool operator==(const Vec3&) const = default;

  [[nodiscard]] constexpr Vec3 cross(Vec3 b) const {
    return {y * b.z - z * b.y, z * b.x - x * b.z, x * b.y - y * b.x};
  }
  constexpr Vec3 map(Vec3 b, auto with) const { return {with(x, b.x), with(y, b.y), with(z, b.z)}; }
  [[nodiscard]] constexpr float sum() const { return x + y + z; }
};

struct Vec4 : Arithmetic<Vec4> {
  float x = 0, y = 0, z = 0, w = 0;

  constexpr Vec4() = default;
  constexpr Vec4(float x_, float y_, float z_, float w_) : x(x_), y(y_), z(z_), w(w_) {}
  constexpr bool operator==(const Vec4&) const = default;

  constexpr Vec4 map(Vec4 b, auto with) const {
    return {with(x, b.x), with(y, b.y), with(z, b.z), with(w, b.w)};
  }
  [[nodiscard]] constexpr float sum() const { return x + y + z + w; }
};

/// Linear light.
struct Color : Arithmetic<Color> {
  float r = 1, g = 1, b = 1, a = 1;

  constexpr Color() = default;
  constexpr Color(float r_, float g_, float b_, float a_ = 1) : r(r_), g(g_), b(b_), a(a_) {}
  constexpr bool operator==(const Color&) const = default;

  constexpr Color map(Color c, auto with) const {
    return {with(r, c.r), with(g, c.g), with(b, c.b), with(a, c.a)};
  }
  [[nodiscard]] constexpr float sum() const { return r + g + b + a; }
};

struct Quat {
  float x = 0, y = 0, z = 0, w = 1;

  static Quat euler(double yaw, double pitch = 0, double roll = 0);
  static Quat axis_angle(Vec3 axis, double angle);
  /// Turns -Z towards a direction.
  static Quat look_along(Vec3 direction, Vec3 up = {0, 1, 0});

  constexpr bool operator==(const Quat&) const = default;
  /// `first`, and then this.
  Quat operator*(Quat first) const;
  Vec3 operator*(Vec3 vector) const;
  [[nodiscard]] constexpr Quat inverse() const { return {-x, -y, -z, w}; }
  [[nodiscard]] Quat lerp(Quat to, double t) const;
};

/// Where the three axes and the origin end up.
struct Matrix {
  Vec3 x{1, 0, 0}, y{0, 1, 0}, z{0, 0, 1}, origin;

  static Matrix from_parts(Vec3 position, Quat rotation = {}, Vec3 scale = {1, 1, 1});

  constexpr bool operator==(const Matrix&) const = default;
  Matrix operator*(const Matrix& first) const;
  Vec3 operator*(Vec3 point) const;
  [[nodiscard]] Matrix inverse() const;
};

}  // namespace orrery::sdk
