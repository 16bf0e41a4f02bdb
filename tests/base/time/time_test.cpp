#include <orrery/base/math/affine.hpp>
#include <orrery/base/time/fixed_step.hpp>
#include <orrery/base/time/two_state.hpp>

#include <gtest/gtest.h>

#include <limits>

namespace orrery::test {
namespace {

using Limits = std::numeric_limits<double>;

TEST(FixedStep, MakesSixtyTicksASecondAtAnyFrameRate) {
  for (const int rate : {24, 30, 59, 60, 144, 1000}) {
    FixedStep step;
    std::uint64_t ticks = 0;
    for (int frame = 0; frame < rate * 600; ++frame) {
      const auto advance = step.advance(1.0 / rate);
      ASSERT_TRUE(advance.fraction >= 0 && advance.fraction < 1 && advance.dropped == 0);
      ticks += advance.ticks;
    }
    EXPECT_EQ(ticks, 36'000U) << rate;
  }
}

TEST(FixedStep, KeepsTheRemainder) {
  FixedStep step(10);
  const auto advance = step.advance(0.25);
  EXPECT_EQ(advance.ticks, 2U);
  EXPECT_FLOAT_EQ(advance.fraction, 0.5F);
}

TEST(FixedStep, NegativeTimeAndNaNChangeNothing) {
  FixedStep step(10);
  step.advance(0.05);
  for (const double elapsed : {-1.0, -Limits::infinity(), Limits::quiet_NaN()}) {
    const auto advance = step.advance(elapsed);
    EXPECT_EQ(advance.ticks, 0U);
    EXPECT_FLOAT_EQ(advance.fraction, 0.5F);
    EXPECT_EQ(advance.dropped, 0);
  }
}

TEST(FixedStep, CapsCatchUpAndReportsWhatItDropped) {
  FixedStep step(60, 8);
  const auto advance = step.advance(1);
  EXPECT_EQ(advance.ticks, 8U);
  EXPECT_DOUBLE_EQ(advance.dropped, 52.0 / 60);
  for (const double elapsed : {Limits::max(), Limits::infinity()}) {
    EXPECT_EQ(step.advance(elapsed).ticks, 8U);
  }
  EXPECT_EQ(step.advance(1.0 / 60).ticks, 1U);
}

TEST(TwoState, BlendsWithExactEndpoints) {
  TwoState<float> value;
  value.commit(1e8F);
  EXPECT_EQ(value.blend(0.3F), 1e8F);
  value.commit(0.1F);
  EXPECT_EQ(value.blend(0), 1e8F);
  EXPECT_EQ(value.blend(1), 0.1F);
  EXPECT_FLOAT_EQ(value.blend(0.5F), 5e7F);
  EXPECT_EQ(value.blend(7), 0.1F);
  EXPECT_EQ(value.blend(std::numeric_limits<float>::quiet_NaN()), 1e8F);
}

TEST(TwoState, ASnapDoesNotSmear) {
  TwoState<Vec3> place;
  place.prime({0, 0, 0});
  place.commit({100, 0, 0});
  place.snap();
  EXPECT_EQ(place.blend(0.25F), (Vec3{100, 0, 0}));
}

TEST(TwoState, TurnsTheShortWayRound) {
  TwoState<Quat> turn;
  turn.prime(Quat::from_axis_angle({0, 1, 0}, 3));
  turn.commit(Quat::from_axis_angle({0, 1, 0}, -3));
  EXPECT_NEAR((turn.blend(0.5F) * Vec3{0, 0, 1}).z, -1, 1e-5);
}

}  // namespace
}  // namespace orrery::test
