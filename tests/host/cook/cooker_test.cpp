#include <orrery/base/files/files.hpp>
#include <orrery/base/platform/deadline.hpp>
#include <orrery/base/platform/system.hpp>
#include <orrery/host/cook/cooker.hpp>
#include <orrery/host/cook/request.hpp>
#include <tests/support/folders.hpp>
#include <tests/support/results.hpp>

#include <csignal>
#include <filesystem>
#include <thread>

namespace orrery {
namespace {

using namespace std::chrono_literals;
using test::fails;
using test::must;

constexpr std::string_view triangle = R"({
  "asset": {"version": "2.0"},
  "buffers": [{"uri": "../data/triangle.bin", "byteLength": 36}],
  "bufferViews": [{"buffer": 0, "byteLength": 36}],
  "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3}],
  "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
  "nodes": [{"mesh": 0}]})";

class CookerTest : public ::testing::Test {
 protected:
  CookerTest() {
    project.write("models/a.gltf", triangle);
    write_corners(1);
  }

  void write_corners(float width) const {
    const std::array<float, 9> corners{0, 0, 0, width, 0, 0, 0, 1, 0};
    project.write("data/triangle.bin", {reinterpret_cast<const char*>(&corners), sizeof corners});
  }

  static Cooker make_cooker(CookerOptions options = {}) {
    options.worker_folder = test::program_folder();
    return Cooker(options);
  }

  /// The width of the triangle.
  float cook(const Cooker& cooker) const {
    return model_bounds(must(cooker.cook_for(root, cache)("models/a.gltf")).model).high.x;
  }

  /// Whether a new run gets a triangle of this width without a worker.
  [[nodiscard]] bool is_cached(float width) const {
    const Cooker cooker = make_cooker();
    EXPECT_EQ(cook(cooker), width);
    return !cooker.worker_id();
  }

  test::TemporaryFolder project;
  Folder root{project.path()};
  std::string cache = project.path() + "/cache";
};

TEST_F(CookerTest, AWarmStartSpawnsNothing) {
  EXPECT_FALSE(is_cached(1));
  EXPECT_TRUE(is_cached(1));
  std::filesystem::remove_all(cache);
  EXPECT_FALSE(is_cached(1));
}

TEST_F(CookerTest, AChangeToAnySourceCooksAgain) {
  EXPECT_FALSE(is_cached(1));
  write_corners(2);
  EXPECT_FALSE(is_cached(2));
  EXPECT_TRUE(is_cached(2));
  project.write("models/a.gltf", std::string(triangle) + "\n");
  EXPECT_FALSE(is_cached(2));
  std::filesystem::remove(project.path() + "/data/triangle.bin");
  EXPECT_TRUE(fails(make_cooker().cook_for(root, cache)("models/a.gltf"), "missing_file",
                    {"models/a.gltf:3", "data/triangle.bin"}));
}

TEST_F(CookerTest, ADamagedEntryIsCookedAgain) {
  EXPECT_FALSE(is_cached(1));
  const std::string entry = "cache/models/" + list_folder(cache + "/models").at(0);
  std::string bytes = must(root.read(entry));
  bytes.back() ^= 1;
  project.write(entry, bytes);
  EXPECT_FALSE(is_cached(1));
  EXPECT_TRUE(is_cached(1));
}

TEST_F(CookerTest, WorksWithNoCacheOrOneThatCannotBeWritten) {
  project.write("cache", "a file in the way");
  EXPECT_FALSE(is_cached(1));
  EXPECT_FALSE(is_cached(1));
  cache.clear();
  EXPECT_FALSE(is_cached(1));
  EXPECT_FALSE(is_cached(1));
}

TEST_F(CookerTest, AFailureWritesNothingAndKeepsTheWorker) {
  project.write("cut.gltf", triangle.substr(0, 100));
  const Cooker cooker = make_cooker();
  EXPECT_TRUE(fails(cooker.cook_for(root, cache)("cut.gltf"), "invalid_json", {"cut.gltf:4"}));
  EXPECT_FALSE(is_folder(cache));
  const int first = cooker.worker_id().value();
  EXPECT_EQ(cook(cooker), 1);
  EXPECT_EQ(cooker.worker_id(), first);
}

TEST_F(CookerTest, ManyWorkersAndThreadsCookAtOnce) {
  const Cooker shared = make_cooker();
  {
    std::vector<std::jthread> threads(8);
    for (std::size_t i = 0; i < threads.size(); ++i) {
      threads[i] =
          std::jthread([&, i] { EXPECT_EQ(cook(i % 2 == 0 ? shared : make_cooker()), 1); });
    }
  }
  EXPECT_EQ(list_folder(cache + "/models").size(), 1U);
  EXPECT_TRUE(is_cached(1));
}

TEST_F(CookerTest, AssetsKeepTheCookerAliveAndListItsSources) {
  const Assets assets(root, make_cooker().cook_for(root, cache));
  EXPECT_EQ(must(assets.mesh("models/a.gltf#0")).mesh().indices.size(), 3U);
  ASSERT_EQ(assets.versions().size(), 2U);
  EXPECT_EQ(assets.versions()[0].path, "data/triangle.bin");
}

TEST_F(CookerTest, TheCallerChoosesTheRoot) {
  const Cooker cooker = make_cooker();
  const std::string absolute = project.path() + "/models/a.gltf";
  EXPECT_TRUE(
      fails(cooker.inspect(Folder(project.path() + "/models"), "a.gltf"), "outside_project"));
  EXPECT_EQ(must(cooker.inspect(absolute))["triangles"], Value(1));
  EXPECT_EQ(must(cooker.cook_for(Folder("/"), cache)(absolute)).model.meshes.size(), 1U);
  EXPECT_TRUE(fails(cooker.inspect(project.path() + "/models/A.gltf"), "missing_file",
                    {"A.gltf", "a.gltf'"}));
}

TEST_F(CookerTest, AWorkerKilledWhileIdleIsReplaced) {
  cache.clear();
  const Cooker cooker = make_cooker();
  EXPECT_EQ(cook(cooker), 1);
  ::kill(cooker.worker_id().value(), SIGKILL);
  for (const Deadline deadline = Deadline::after(20s); cooker.worker_id() && deadline.check();) {
    std::this_thread::sleep_for(1ms);
  }
  EXPECT_EQ(cook(cooker), 1);
}

TEST_F(CookerTest, AHungWorkerIsReportedAndReplaced) {
  cache.clear();
  const Cooker cooker = make_cooker({.time_limit = 3s});
  EXPECT_EQ(cook(cooker), 1);
  ::kill(cooker.worker_id().value(), SIGSTOP);
  EXPECT_TRUE(fails(cooker.inspect(root, "models/a.gltf"), "timed_out", {"models/a.gltf", "3000"}));
  EXPECT_FALSE(cooker.worker_id());
  EXPECT_EQ(cook(cooker), 1);
}

TEST_F(CookerTest, AWorkerKilledAtWorkIsReportedAndReplaced) {
  const std::string worker = project.path() + "/orrery-asset-worker";
  std::filesystem::create_symlink(executable_folder() + "/test-child", worker);
  project.write("crash.glb", "");
  const Cooker cooker({.worker_folder = project.path()});
  EXPECT_TRUE(fails(cooker.cook_for(root, cache)("crash.glb"), "child_crashed",
                    {"crash.glb", "orrery-asset-worker", "signal 9"}));
  std::filesystem::remove(worker);
  EXPECT_TRUE(
      fails(cooker.inspect(root, "models/a.gltf"), "start_failed", {"orrery-asset-worker"}));
  std::filesystem::create_symlink(test::program_folder() + "/orrery-asset-worker", worker);
  EXPECT_EQ(cook(cooker), 1);
}

TEST_F(CookerTest, CanBeCancelled) {
  std::stop_source source;
  const Cooker cooker = make_cooker({.cancel = source.get_token()});
  EXPECT_EQ(cook(cooker), 1);
  source.request_stop();
  EXPECT_TRUE(fails(cooker.inspect(root, "models/a.gltf"), "cancelled"));
}

TEST(ImportRequest, OneForAnotherImporterIsRefused) {
  EXPECT_EQ(must(decode_request(encode_request({.path = "a.glb"}))).path, "a.glb");
  EXPECT_TRUE(
      fails(decode_request(encode_request({.version = importer_version + 1})), "version_mismatch"));
}

}  // namespace
}  // namespace orrery
