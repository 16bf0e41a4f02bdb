#include <orrery/base/core/random.hpp>
#include <orrery/base/math/bounds.hpp>

#include <gtest/gtest.h>

#include <bit>
#include <cmath>

namespace orrery::test {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// The largest relative error against the C library, over random arguments.
template <class Ours, class Theirs>
double worst_error(double low, double high, Ours ours, Theirs theirs) {
  Random random{3};
  double worst = 0;
  for (int i = 0; i < 20'000; ++i) {
    const double x = low + (high - low) * random.unit();
    const double error = std::abs(ours(x) / theirs(x) - 1);
    worst = error <= worst ? worst : error;
  }
  return worst;
}

#define WORST(function, low, high)                           \
  worst_error(                                               \
      low, high, [](double x) { return math::function(x); }, \
      [](double x) { return std::function(x); })

TEST(Scalar, AgreesWithTheCLibrary) {
  EXPECT_LT(WORST(sin, -10, 10), 1e-15);
  EXPECT_LT(WORST(sin, -1e6, 1e6), 1e-15);
  EXPECT_LT(WORST(cos, -10, 10), 1e-15);
  EXPECT_LT(WORST(tan, -10, 10), 1e-15);
  EXPECT_LT(WORST(asin, -1, 1), 1e-15);
  EXPECT_LT(WORST(acos, -1, 1), 1e-15);
  EXPECT_LT(WORST(exp, -700, 700), 1e-15);
  EXPECT_LT(WORST(log, 0, 3), 1e-15);
  EXPECT_LT(WORST(log, 0, 1e300), 1e-15);
  EXPECT_LT(worst_error(
                -5, 5, [](double x) { return math::atan2(x, x * x - 2); },
                [](double x) { return std::atan2(x, x * x - 2); }),
            1e-15);
  EXPECT_LT(worst_error(
                0, 9, [](double x) { return math::pow(x, x - 4); },
                [](double x) { return std::pow(x, x - 4); }),
            2e-14);
}

TEST(Scalar, HandlesTheEdges) {
  EXPECT_EQ(math::pow(2.0, 10.0), 1024);
  EXPECT_EQ(math::pow(-2.0, 3.0), -8);
  EXPECT_EQ(math::pow(2.0, -2.0), 0.25);
  EXPECT_EQ(math::pow(9.0, 0.5), 3);
  EXPECT_EQ(math::pow(0.0, -1.0), infinity);
  EXPECT_TRUE(std::isnan(math::pow(-2.0, 0.5)));
  EXPECT_EQ(math::exp(0.0), 1);
  EXPECT_EQ(math::exp(1000.0), infinity);
  EXPECT_EQ(math::log(1.0), 0);
  EXPECT_EQ(math::log(0.0), -infinity);
  EXPECT_EQ(math::atan2(0.0, -1.0), math::pi);
  EXPECT_EQ(math::atan2(1.0, 0.0), math::pi / 2);
  EXPECT_TRUE(std::isnan(math::sin(infinity)));
  EXPECT_LE(std::abs(math::sin(1e300)), 1);
}

TEST(Scalar, GivesTheSameBitsEverywhere) {
  std::uint64_t hash = 0;
  for (int i = 1; i <= 1000; ++i) {
    const double x = i * 0.037;
    for (const double y : {math::sin(x), math::cos(x), math::atan2(x, 3 - x), math::exp(x),
                           math::log(x), math::pow(x, 1.7)}) {
      hash = hash_combine(hash, std::bit_cast<std::uint64_t>(y));
    }
  }
  EXPECT_EQ(hash, 3623148590617084340U);
}

void expect_near(Vec3 a, Vec3 b) {
  EXPECT_LT(length(a - b), 1e-5F) << a.x << " " << a.y << " " << a.z;
}

TEST(Quat, TurnsByTheRightHandRule) {
  expect_near(Quat::from_axis_angle({0, 1, 0}, math::pi_f / 2) * Vec3{0, 0, -1}, {-1, 0, 0});
  expect_near(Quat::from_euler(math::pi_f / 2, math::pi_f / 4, 0) * Vec3{0, 0, -1},
              normalize(Vec3{-1, 1, 0}));
}

TEST(Quat, LooksAlongAnyDirection) {
  for (const Vec3 direction :
       {Vec3{1, 2, 3}, Vec3{0, 0, 1}, Vec3{0, 1, 0}, Vec3{0, -1, 0}, Vec3{-1, 0, 0}}) {
    expect_near(Quat::look_along(direction) * Vec3{0, 0, -1}, normalize(direction));
  }
}

TEST(Affine, ComesApartAndInverts) {
  Random random{9};
  for (int i = 0; i < 200; ++i) {
    const Quat rotation =
        Quat::from_euler(random.range(-4, 4), random.range(-4, 4), random.range(-4, 4));
    const Affine map =
        Affine::from_parts({1, 2, 3}, rotation, {i % 2 == 0 ? 2.0F : -2.0F, 1, 0.5F});
    const Vec3 point{0.3F, -1, 2};
    expect_near(inverse(map).point(map.point(point)), point);
    expect_near(Affine::from_parts(map.origin, map.rotation(), map.scale()).point(point),
                map.point(point));
  }
}

TEST(Bounds, GrowWhenTurned) {
  const Affine turn =
      Affine::from_parts({5, 0, 0}, Quat::from_axis_angle({0, 1, 0}, math::pi_f / 4), {1, 1, 1});
  expect_near((turn * Bounds{{-1, -1, -1}, {1, 1, 1}}).high,
              {5 + std::sqrt(2.0F), 1, std::sqrt(2.0F)});
  EXPECT_TRUE((turn * Bounds()).empty());
}

}  // namespace
}  // namespace orrery::test
