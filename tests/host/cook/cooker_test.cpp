#include <orrery/base/platform/deadline.hpp>
#include <orrery/base/platform/system.hpp>
#include <tests/host/cook/kitchen.hpp>

#include <csignal>
#include <thread>

namespace orrery::test {
namespace {

using namespace std::chrono_literals;

class Pool : public Kitchen {
 protected:
  Pool() { options.cache_folder.clear(); }

  std::string logged;
  Log log{[this](const LogRecord& record) { logged += format_log_text(record) + '\n'; }};
};

TEST_F(Pool, AFailureKeepsTheWorker) {
  project.write("cut.gltf", triangle.substr(0, 100));
  const Cooker cooker = make_cooker();
  EXPECT_TRUE(fails(open(cooker)->model("cut.gltf"), "invalid_json", {"cut.gltf:4"}));
  const std::vector<int> first = cooker.worker_ids();
  EXPECT_EQ(first.size(), 1U);
  EXPECT_EQ(width_of(*open(cooker)), 1);
  EXPECT_EQ(cooker.worker_ids(), first);
}

TEST_F(Pool, ManyPoolsAndThreadsShareACache) {
  options.cache_folder = at("cache");
  const Cooker shared = make_cooker({.workers = 2});
  {
    std::vector<std::jthread> threads(8);
    for (std::size_t i = 0; i < threads.size(); ++i) {
      threads[i] =
          std::jthread([&, i] { EXPECT_EQ(width_of(*open(i < 5 ? shared : make_cooker())), 1); });
    }
  }
  EXPECT_LE(shared.worker_ids().size(), 2U);
  EXPECT_EQ(entries().size(), 1U);
  EXPECT_TRUE(is_cached(1));
}

TEST_F(Pool, OneStuckWorkerHoldsUpNoOtherImportAndCanBeCancelled) {
  const Cooker cooker = make_cooker({.workers = 2});
  const auto library = open(cooker);
  EXPECT_EQ(width_of(*library), 1);
  ::kill(cooker.worker_ids().at(0), SIGSTOP);
  project.write("b.obj", obj(2));
  const Deadline deadline = Deadline::after(20s);
  const auto stop_once_one_is_done = [&]() -> Result<> {
    const bool done = is_file(at("b.obj.meta")) || is_file(at("c.obj.meta"));
    return done ? fail("cancelled", "enough").hint("None.") : deadline.check();
  };
  project.write("c.obj", obj(3));
  EXPECT_TRUE(fails(import_all(*library, stop_once_one_is_done), "cancelled"));
  EXPECT_EQ(width_of(*library), 1);
}

TEST_F(Pool, TheCallerChoosesTheRoot) {
  const Cooker cooker = make_cooker();
  EXPECT_TRUE(fails(cooker.inspect(Folder(at("models")), "a.gltf"), "outside_project"));
  EXPECT_EQ(must(cooker.inspect(at("models/a.gltf")))["triangles"], Value(1));
  EXPECT_EQ(width_of(AssetLibrary(Folder("/"), cooker), at("models/a.gltf").substr(1)), 1);
  EXPECT_TRUE(fails(cooker.inspect(at("models/A.gltf")), "missing_file", {"A.gltf", "a.gltf'"}));
}

TEST_F(Pool, AModelInAPackageFindsItsBuffer) {
  const TemporaryFolder game;
  const Folder mounted(game.path(), {.packages = {{"props", root.path()}}});
  const AssetLibrary library(mounted, make_cooker(), {game.path() + "/cache", true});
  EXPECT_EQ(width_of(library, "package://props/models/a.gltf"), 1);
  EXPECT_FALSE(must(library.import("package://props/models/a.gltf")));
  EXPECT_FALSE(is_file(at("models/a.gltf.meta")));
}

TEST_F(Pool, AWorkerKilledWhileIdleIsReportedAndReplaced) {
  const Cooker cooker = make_cooker({.log = log});
  EXPECT_EQ(width_of(*open(cooker)), 1);
  ::kill(cooker.worker_ids().at(0), SIGKILL);
  for (const auto end = Deadline::after(20s); !cooker.worker_ids().empty() && end.check();) {
    std::this_thread::sleep_for(1ms);
  }
  EXPECT_EQ(width_of(*open(cooker)), 1);
  EXPECT_TRUE(logged.contains("is replaced")) << logged;
}

TEST_F(Pool, AHungWorkerIsReportedAndReplaced) {
  const Cooker cooker = make_cooker({.time_limit = 3s});
  EXPECT_EQ(width_of(*open(cooker)), 1);
  ::kill(cooker.worker_ids().at(0), SIGSTOP);
  EXPECT_TRUE(fails(cooker.inspect(root, "models/a.gltf"), "timed_out", {"models/a.gltf", "3000"}));
  EXPECT_TRUE(cooker.worker_ids().empty());
  EXPECT_EQ(width_of(*open(cooker)), 1);
}

TEST_F(Pool, AWorkerKilledAtWorkIsReportedAndReplaced) {
  const std::string worker = at("orrery-asset-worker");
  std::filesystem::create_symlink(executable_folder() + "/test-child", worker);
  project.write("crash.glb", "");
  const Cooker cooker({.worker_folder = project.path()});
  EXPECT_TRUE(fails(open(cooker)->model("crash.glb"), "child_crashed",
                    {"crash.glb", "orrery-asset-worker", "signal 9"}));
  std::filesystem::remove(worker);
  EXPECT_TRUE(
      fails(cooker.inspect(root, "models/a.gltf"), "start_failed", {"orrery-asset-worker"}));
  std::filesystem::create_symlink(program_folder() + "/orrery-asset-worker", worker);
  EXPECT_EQ(width_of(*open(cooker)), 1);
}

TEST_F(Pool, OnlyALongImportShowsProgress) {
  EXPECT_EQ(width_of(*open(make_cooker({.log = log, .progress_interval = 1h}))), 1);
  EXPECT_EQ(logged, "");
  must(import_all(*open(make_cooker({.log = log, .progress_interval = 0ms})),
                  [] { return Result<>(); }));
  EXPECT_TRUE(logged.contains("models/a.gltf") && logged.contains("fraction=0.")) << logged;
  EXPECT_TRUE(logged.contains("total=1")) << logged;
}

TEST(ImportRequest, OneForAnotherImporterIsRefused) {
  EXPECT_EQ(must(decode_request(encode_request({.path = "a.glb"}))).path, "a.glb");
  EXPECT_TRUE(
      fails(decode_request(encode_request({.version = importer_version + 1})), "version_mismatch"));
}

}  // namespace
}  // namespace orrery::test
