#include <orrery/view/quality/policy.hpp>
#include <tests/support/results.hpp>

#include <algorithm>

namespace orrery {
namespace {

using enum rhi::AdapterKind;

GpuFacts gpu(std::string name, rhi::AdapterKind kind, double milliseconds,
             std::uint64_t gigabytes) {
  return {.adapter = {.name = std::move(name),
                      .kind = kind,
                      .vendor_id = kind == integrated ? 0x8086U : 0x10deU,
                      .driver = "1.0",
                      .max_texture_size = 16384,
                      .compute = true,
                      .indirect = true,
                      .multisampling = true,
                      .compressed_textures = true,
                      .timestamps = true},
          .frame_seconds = milliseconds / 1000,
          .memory = gigabytes << 30};
}

class Policy : public ::testing::Test {
 protected:
  RatedGpu best() { return rank_gpus(gpus, machine).front(); }
  int score_of(const GpuFacts& facts) { return total_of(rank_gpus({&facts, 1}, machine)[0].score); }

  MachineFacts machine{16, std::uint64_t{32} << 30, {.monitors = {{1920, 1080, 0x10de}}}};
  std::vector<GpuFacts> gpus{gpu("chip", integrated, 8, 16), gpu("cpu", software, 300, 0),
                             gpu("card", discrete, 0.8, 12)};
};

TEST_F(Policy, TheWeightsAreThoseOfTheManual) {
  const auto weights = [](const std::vector<Points>& all) {
    std::vector<int> most;
    for (const Points& each : all) {
      EXPECT_EQ(each.points, each.most) << each.name;
      most.push_back(each.most);
    }
    return most;
  };
  EXPECT_EQ(weights(best().score), (std::vector{30, 20, 15, 10, 10, 10, 5}));
  EXPECT_EQ(weights(best().capability), (std::vector{35, 15, 15, 10, 5, 10, 10}));
  EXPECT_EQ(best().quality, Quality::ultra);
}

TEST_F(Policy, TiersStartAtTheirThresholds) {
  using enum Quality;
  for (const auto& [points, tier] : {std::pair(85, ultra), {70, high}, {45, balanced}, {25, low}}) {
    EXPECT_EQ(quality_for_capability(points), tier);
    EXPECT_LT(quality_for_capability(points - 1), tier);
  }
}

TEST_F(Policy, RanksACardThenAChipThenTheProcessor) {
  const std::vector<RatedGpu> ranked = rank_gpus(gpus, machine);
  EXPECT_EQ(ranked[0].facts.adapter.name + ranked[1].facts.adapter.name, "cardchip");
  EXPECT_LT(ranked[1].quality, Quality::ultra);
  EXPECT_EQ(ranked[2].quality, Quality::low);
}

TEST_F(Policy, OnBatteryItPrefersAChipThatKeepsUp) {
  machine.conditions.on_battery = true;
  EXPECT_EQ(best().facts.adapter.name, "chip");
  gpus[0].frame_seconds = 0.03;
  EXPECT_EQ(best().facts.adapter.name, "card");
}

TEST_F(Policy, EachPenaltyCostsItsPoints) {
  const auto cost = [&](auto change) {
    GpuFacts changed = gpus[2];
    change(changed);
    return 100 - score_of(changed);
  };
  EXPECT_EQ(cost([](GpuFacts& it) { it.crashed = true; }), 30);
  EXPECT_EQ(cost([](GpuFacts& it) { it.lost = true; }), 15);
  EXPECT_EQ(cost([](GpuFacts& it) { it.adapter.driver.clear(); }), 5);
  EXPECT_EQ(cost([](GpuFacts& it) { it.memory = 1 << 28; }), 10 + 10);
  EXPECT_EQ(cost([](GpuFacts& it) { it.adapter.kind = software; }), 40 + 10);
  EXPECT_EQ(cost([&](GpuFacts&) { machine.conditions.hot = true; }), 10);
}

TEST_F(Policy, AfterACrashTheOtherBackEndOfTheSameCardComesFirst) {
  gpus.push_back(gpus[2]);
  gpus.back().adapter.api = rhi::Api::gl;
  EXPECT_EQ(best().facts.adapter.api, rhi::Api::vulkan);
  gpus[2].crashed = true;
  EXPECT_EQ(best().facts.adapter.api, rhi::Api::gl);
}

TEST_F(Policy, ATieEndsTheSameWhateverTheOrderOfTheFacts) {
  gpus = {gpus[2], gpus[2], gpus[2]};
  for (std::uint32_t index = 0; index < 3; ++index) {
    gpus[index].adapter.index = index;
  }
  const auto index_of = [](const GpuFacts& it) { return it.adapter.index; };
  while (std::ranges::next_permutation(gpus, {}, index_of).found) {
    EXPECT_EQ(best().facts.adapter.index, 0U);
  }
}

TEST_F(Policy, RejectsAFailedProbeAFatalDriverAndWhatIsBelowTheBaseline) {
  gpus[0].failure = "it hung";
  gpus[1].adapter.max_texture_size = 2048;
  gpus[2].adapter.driver = "3.3.0 NVIDIA 580";
  gpus.push_back(gpu("slow", software, 9000, 0));
  const std::vector<RatedGpu> ranked = rank_gpus(gpus, machine);
  EXPECT_EQ(ranked[0].facts.adapter.name, "slow");
  for (const RatedGpu& each : std::span(ranked).subspan(1)) {
    EXPECT_TRUE(each.to_value()["rejected"].is_string()) << each.facts.adapter.name;
  }
}

TEST_F(Policy, WithoutComputeThereIsOnlyCompatibility) {
  gpus = {gpus[2]};
  rhi::AdapterInfo& adapter = gpus[0].adapter;
  adapter.compute = false;
  EXPECT_EQ(best().quality, Quality::compatibility);
  EXPECT_TRUE(test::fails(check_quality(Quality::low, adapter), "unsupported_quality", {"card"}));
  EXPECT_FALSE(settings_for(Quality::ultra, adapter).compute);
  EXPECT_TRUE(test::fails(parse_quality("hihg"), "out_of_range", {"high"}));
}

}  // namespace
}  // namespace orrery
