#include <orrery/view/quality/governor.hpp>

#include <gtest/gtest.h>

#include <functional>

namespace orrery {
namespace {

class Governor : public ::testing::Test {
 protected:
  /// At 60 frames a second, with costs in milliseconds. Gives the times of the changes.
  std::vector<double> play(double seconds, const std::function<double(int)>& cost,
                           bool loading = false) {
    std::vector<double> changes;
    for (int frame = 0; frame < seconds * 60; ++frame) {
      const Quality before = governor.quality();
      governor.add({time += 1.0 / 60, cost(frame) / 1000, loading});
      if (governor.quality() != before) {
        changes.push_back(time);
      }
    }
    return changes;
  }

  QualityGovernor governor{Quality::high, 1.0 / 60};
  double time = 0;
};

TEST_F(Governor, StepsDownAfterFiveSlowSecondsAndThenEveryTenToLow) {
  const std::vector<double> changes = play(60, [](int) { return 30; });
  ASSERT_EQ(changes.size(), 2U);
  EXPECT_NEAR(changes[0], 2 + 5, 0.05) << "120 frames, and then five seconds";
  EXPECT_NEAR(changes[1] - changes[0], 10, 0.05);
  EXPECT_EQ(governor.quality(), Quality::low);
}

TEST_F(Governor, StepsUpAfterFifteenEasySecondsAndNeverPastItsTier) {
  ASSERT_EQ(play(7.1, [](int) { return 30; }).size(), 1U);
  const double start = time;
  const std::vector<double> changes = play(100, [](int) { return 4; });
  ASSERT_EQ(changes.size(), 1U);
  EXPECT_NEAR(changes[0] - start, 2 + 15, 0.15);
  EXPECT_EQ(governor.quality(), Quality::high);
}

TEST_F(Governor, StaysWhereFramesOnlyJustFit) {
  ASSERT_EQ(play(7.1, [](int) { return 30; }).size(), 1U);
  EXPECT_TRUE(play(100, [](int) { return 14; }).empty());
}

TEST_F(Governor, IgnoresSpikesLoadingAndShortSlowSpells) {
  EXPECT_TRUE(play(30, [](int frame) { return frame % 20 == 0 ? 500 : 12; }).empty());
  EXPECT_TRUE(play(30, [](int) { return 500; }, true).empty());
  EXPECT_TRUE(play(60, [](int frame) { return frame % 600 < 150 ? 30 : 12; }).empty());
  EXPECT_EQ(play(8, [](int frame) { return frame % 5 == 0 ? 30 : 12; }).size(), 1U);
}

TEST_F(Governor, ABusyGpuLosesPixelsBeforeItLosesATierAndGetsThemBackInReverse) {
  using Step = std::pair<Quality, float>;
  const auto steps_in = [&](int seconds, double cost) {
    std::vector<Step> steps{{governor.quality(), governor.scale()}};
    for (int frame = 0; frame < seconds * 60; ++frame) {
      governor.add({.time = time += 1.0 / 60, .cost = cost, .gpu_bound = true});
      if (const Step now(governor.quality(), governor.scale()); now != steps.back()) {
        steps.push_back(now);
      }
    }
    return steps;
  };
  using enum Quality;
  const std::vector<Step> down{{high, 1},   {high, 0.84F}, {high, 0.7F}, {balanced, 0.7F},
                               {low, 0.7F}, {low, 0.58F},  {low, 0.5F}};
  EXPECT_EQ(steps_in(60, 0.03), down);
  EXPECT_EQ(steps_in(150, 0.004), std::vector(down.rbegin(), down.rend()));
}

}  // namespace
}  // namespace orrery
