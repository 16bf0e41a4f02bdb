#include <orrery/base/files/files.hpp>
#include <orrery/base/files/folder.hpp>
#include <orrery/base/platform/system.hpp>
#include <orrery/host/gpu/survey.hpp>
#include <orrery/tools/probe/probe.hpp>
#include <tests/support/folders.hpp>
#include <tests/support/results.hpp>

#include <filesystem>

namespace orrery::test {
namespace {

using namespace std::chrono_literals;

class Survey : public ::testing::Test {
 protected:
  /// A probe that is a shell script.
  void use_script(std::string_view body) {
    options.program = folder.write("probe", format_text("#!/bin/sh\n{}\n", body));
    std::filesystem::permissions(options.program, std::filesystem::perms::owner_all);
  }

  TemporaryFolder folder;
  std::string real = program_folder() + "/orrery-gpu-probe";
  std::string incidents = folder.path() + "/incidents";
  SurveyOptions options{.backend = rhi::Api::vulkan,
                        .program = real,
                        .time_limit = 120s,
                        .records = {folder.path() + "/probes", incidents}};
  GpuRecords::Time now = std::chrono::system_clock::now();
};

TEST_F(Survey, ProbesOnceForEachDriverUnlessAskedAfresh) {
  GpuFacts first = survey_gpus(options).at(0).facts;
  EXPECT_EQ(first.failure, "");
  EXPECT_GT(first.frame_seconds, 0);
  first.frame_seconds = 123;
  options.records.keep_probe(first);
  const auto seconds = [&] {
    const std::vector<RatedGpu> all = survey_gpus(options);
    return std::ranges::find(all, first.adapter.name,
                             [](auto& it) { return it.facts.adapter.name; })
        ->facts.frame_seconds;
  };
  EXPECT_EQ(seconds(), 123);
  options.afresh = true;
  EXPECT_NE(seconds(), 123);
  first.adapter.driver += " and a half";
  EXPECT_FALSE(options.records.recall_probe(first));
}

TEST_F(Survey, ListsAgainOnlyWhenSomethingMayHaveChanged) {
  const std::string starts = folder.write("starts", "");
  use_script(format_text("echo >> '{}'; exec '{}'", starts, real));
  const auto starts_a_probe = [&] {
    folder.write("starts", "");
    EXPECT_EQ(survey_gpus(options).at(0).rejection, "");
    return !must(read_file(starts)).empty();
  };
  EXPECT_TRUE(starts_a_probe());
  EXPECT_FALSE(starts_a_probe());
  setenv("MESA_ANOTHER_SETTING", "1", 1);
  EXPECT_TRUE(starts_a_probe());
  unsetenv("MESA_ANOTHER_SETTING");
  EXPECT_TRUE(starts_a_probe());
  folder.write("probes/adapters-vulkan.json", "{damaged");
  EXPECT_TRUE(starts_a_probe());
  options.afresh = true;
  EXPECT_TRUE(starts_a_probe());
}

TEST_F(Survey, AProbeThatHangsIsKilledAndTheMessageSaysWhatToDo) {
  use_script(format_text("echo $$ >> '{}/pids'; exec /bin/sleep 600", folder.path()));
  options.time_limit = 100ms;
  options.second_limit = 1s;
  const std::vector<RatedGpu> gpus = survey_gpus(options);
  EXPECT_TRUE(fails(Result<>(no_usable_gpu(gpus, options.backend)), "no_gpu",
                    {"vulkan", "in time", "--backend", "orrery doctor"}));
  const std::string pids = must(read_file(folder.path() + "/pids"));
  EXPECT_FALSE(process_exists(std::stoi(pids)));
}

TEST_F(Survey, AnAdapterWhoseProbeCrashesIsRejected) {
  // The first child lists the adapters, and the others are to try one each.
  use_script(
      format_text("/bin/mkdir '{}/listed' 2>&- && exec '{}'; kill -9 $$", folder.path(), real));
  const RatedGpu gpu = survey_gpus(options).at(0);
  EXPECT_FALSE(gpu.facts.adapter.driver.empty());
  EXPECT_TRUE(gpu.rejection.contains("probe failed")) << gpu.rejection;
}

TEST_F(Survey, AWrongFrameFailsTheProbe) {
  rhi::Recording recording;
  EXPECT_TRUE(fails(check_known_frame(*rhi::open_null_device(recording)), "gpu_error", {"wrong"}));
}

TEST_F(Survey, AMarkerThatOutlivesItsProcessCountsAgainstThatDriverForAWeek) {
  std::vector<GpuFacts> gpus{{{.name = "card", .driver = "1"}},
                             {{.name = "card", .driver = "2"}},
                             {{.name = "card", .api = rhi::Api::gl, .driver = "1"}}};
  const auto crashed = [&](GpuRecords::Time time) {
    options.records.recall_incidents(gpus, time);
    return std::array{gpus[0].crashed, gpus[1].crashed, gpus[2].crashed};
  };
  std::string name;
  {
    const GpuRecords::Marker marker(options.records, gpus[0].adapter);
    name = list_folder(incidents).at(0);
    EXPECT_EQ(crashed(now), (std::array{false, false, false}));
  }
  EXPECT_TRUE(list_folder(incidents).empty());
  const std::string own = std::to_string(process_id());
  folder.write("incidents/" + name.replace(name.find(own), own.size(), "999999999"), "");
  EXPECT_EQ(crashed(now), (std::array{true, false, false}));
  EXPECT_EQ(crashed(now + std::chrono::days(6)), (std::array{true, false, false}));
  EXPECT_EQ(crashed(now + std::chrono::days(8)), (std::array{false, false, false}));
}

TEST_F(Survey, ReadsMonitorsBatteriesAndHeatFromTheSystem) {
  folder.write("class/drm/card1/device/vendor", "0x8086\n");
  folder.write("class/drm/card1-eDP-1/status", "connected\n");
  folder.write("class/drm/card1-eDP-1/modes", "2560x1600\n1920x1080\n");
  folder.write("class/drm/card1-DP-1/status", "disconnected\n");
  folder.write("class/power_supply/mouse/status", "Discharging\n");
  folder.write("class/power_supply/mouse/scope", "Device\n");
  folder.write("class/thermal/zone0/trip_point_1_type", "passive\n");
  folder.write("class/thermal/zone0/trip_point_1_temp", "90000\n");
  folder.write("class/thermal/zone0/temp", "60000\n");
  const Conditions calm = read_conditions(folder.path());
  ASSERT_EQ(calm.monitors.size(), 1U);
  EXPECT_EQ(calm.monitors[0].height, 1600U);
  EXPECT_EQ(calm.monitors[0].gpu_vendor, 0x8086U);
  EXPECT_FALSE(calm.on_battery || calm.hot);
  folder.write("class/power_supply/BAT0/status", "Discharging\n");
  folder.write("class/thermal/zone0/temp", "87000\n");
  const Conditions strained = read_conditions(folder.path());
  EXPECT_TRUE(strained.on_battery && strained.hot);
}

}  // namespace
}  // namespace orrery::test
