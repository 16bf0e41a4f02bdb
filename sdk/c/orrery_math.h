// Mathematics that gives the same bits in every language, on every machine. The C library's sin,
// exp and pow do not.

#ifndef ORRERY_MATH_H
#define ORRERY_MATH_H

#define OR_PI 3.141592653589793

typedef struct OrVec2 {
  float x, y;
} OrVec2;
typedef struct OrVec3 {
  float x, y, z;
} OrVec3;
typedef struct OrVec4 {
  float x, y, z, w;
} OrVec4;
typedef struct OrQuat {
  float x, y, z, w;
} OrQuat;
typedef struct OrColor {
  float r, g, b, a;
} OrColor;
/// Where the three axes and the origin end up.
typedef struct OrMatrix {
  OrVec3 x, y, z, origin;
} OrMatrix;

double or_sin(double angle);
double or_cos(double angle);
double or_tan(double angle);
double or_asin(double sine);
double or_acos(double cosine);
double or_exp(double power);
double or_log(double number);
double or_atan2(double y, double x);
double or_pow(double base, double exponent);
static inline double or_sqrt(double number) {
  return __builtin_sqrt(number);
}
static inline double or_clamp(double x, double low, double high) {
  return x < low ? low : x > high ? high : x;
}
static inline float or_lerp(float from, float to, float t) {
  return t >= 1 ? to : from + (to - from) * t;
}

static inline OrVec2 or_vec2(float x, float y) {
  return (OrVec2){x, y};
}
static inline OrVec2 or_vec2_add(OrVec2 a, OrVec2 b) {
  return or_vec2(a.x + b.x, a.y + b.y);
}
static inline OrVec2 or_vec2_sub(OrVec2 a, OrVec2 b) {
  return or_vec2(a.x - b.x, a.y - b.y);
}
static inline OrVec2 or_vec2_scale(OrVec2 v, float by) {
  return or_vec2(v.x * by, v.y * by);
}
static inline float or_vec2_dot(OrVec2 a, OrVec2 b) {
  return a.x * b.x + a.y * b.y;
}
static inline float or_vec2_length(OrVec2 v) {
  return __builtin_sqrtf(or_vec2_dot(v, v));
}
static inline OrVec2 or_vec2_normalized(OrVec2 v) {
  const float size = or_vec2_length(v);
  return size > 0 ? or_vec2(v.x / size, v.y / size) : v;
}
static inline OrVec2 or_vec2_lerp(OrVec2 a, OrVec2 b, float t) {
  return or_vec2(or_lerp(a.x, b.x, t), or_lerp(a.y, b.y, t));
}

static inline OrVec3 or_vec3(float x, float y, float z) {
  return (OrVec3){x, y, z};
}
static inline OrVec3 or_vec3_add(OrVec3 a, OrVec3 b) {
  return or_vec3(a.x + b.x, a.y + b.y, a.z + b.z);
}
static inline OrVec3 or_vec3_sub(OrVec3 a, OrVec3 b) {
  return or_vec3(a.x - b.x, a.y - b.y, a.z - b.z);
}
static inline OrVec3 or_vec3_mul(OrVec3 a, OrVec3 b) {
  return or_vec3(a.x * b.x, a.y * b.y, a.z * b.z);
}
static inline OrVec3 or_vec3_scale(OrVec3 v, float by) {
  return or_vec3(v.x * by, v.y * by, v.z * by);
}
static inline OrVec3 or_vec3_div(OrVec3 v, float by) {
  return or_vec3(v.x / by, v.y / by, v.z / by);
}
static inline OrVec3 or_vec3_neg(OrVec3 v) {
  return or_vec3(-v.x, -v.y, -v.z);
}
static inline float or_vec3_dot(OrVec3 a, OrVec3 b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}
static inline OrVec3 or_vec3_cross(OrVec3 a, OrVec3 b) {
  return or_vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}
static inline float or_vec3_length(OrVec3 v) {
  return __builtin_sqrtf(or_vec3_dot(v, v));
}
static inline OrVec3 or_vec3_normalized(OrVec3 v) {
  const float size = or_vec3_length(v);
  return size > 0 ? or_vec3_div(v, size) : v;
}
static inline OrVec3 or_vec3_lerp(OrVec3 a, OrVec3 b, float t) {
  return or_vec3(or_lerp(a.x, b.x, t), or_lerp(a.y, b.y, t), or_lerp(a.z, b.z, t));
}

OrQuat or_quat_euler(float yaw, float pitch, float roll);
OrQuat or_quat_axis_angle(OrVec3 axis, float angle);
/// Turns -Z towards a direction.
OrQuat or_quat_look_along(OrVec3 direction, OrVec3 up);
/// `b` first, and then `a`.
OrQuat or_quat_mul(OrQuat a, OrQuat b);
OrVec3 or_quat_turn(OrQuat rotation, OrVec3 vector);
OrQuat or_quat_lerp(OrQuat from, OrQuat to, float t);
static inline OrQuat or_quat_inverse(OrQuat q) {
  return (OrQuat){-q.x, -q.y, -q.z, q.w};
}

OrMatrix or_matrix(OrVec3 position, OrQuat rotation, OrVec3 scale);
OrMatrix or_matrix_mul(OrMatrix a, OrMatrix b);
OrVec3 or_matrix_point(OrMatrix matrix, OrVec3 point);
OrMatrix or_matrix_inverse(OrMatrix matrix);

#endif
