#include <orrery/base/platform/file.hpp>
#include <orrery/host/cook/detail/index.hpp>
#include <tests/host/cook/kitchen.hpp>

#include <atomic>
#include <fstream>
#include <thread>

namespace orrery::test {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using Cache = Kitchen;
using enum ImportStatus::State;

TEST_F(Cache, AWarmStartSpawnsNothingAndRewritesNothing) {
  EXPECT_FALSE(is_cached(1));
  EXPECT_EQ(must(read_meta(root, "models/a.gltf")).value().dependencies,
            std::vector<std::string>{"data/triangle.bin"});
  const std::uint64_t meta = stamp_file(at("models/a.gltf.meta")).value().signature;
  EXPECT_TRUE(is_cached(1));
  fs::remove_all(at("cache"));
  EXPECT_FALSE(is_cached(1));
  EXPECT_EQ(stamp_file(at("models/a.gltf.meta")).value().signature, meta);
}

TEST_F(Cache, AChangeToAnySourceOrSettingCooksAgain) {
  EXPECT_FALSE(is_cached(1));
  project.write("data/triangle.bin", corners(2));
  EXPECT_EQ(open()->status("models/a.gltf").state, changed);
  EXPECT_FALSE(is_cached(2));
  EXPECT_TRUE(is_cached(2));
  project.write("models/a.gltf", std::string(triangle) + "\n");
  EXPECT_FALSE(is_cached(2));
  must(open()->edit_meta("models/a.gltf", [](Meta& meta) { meta.settings.model.scale = 3; }));
  EXPECT_FALSE(is_cached(6));
  fs::remove(at("data/triangle.bin"));
  EXPECT_TRUE(fails(open()->model("models/a.gltf"), "missing_file",
                    {"models/a.gltf:3", "data/triangle.bin"}));
}

TEST_F(Cache, ARewriteThatKeepsSizeTimeAndInodeIsSeen) {
  const auto library = open();
  const std::string path = at("data/triangle.bin");
  const fs::file_time_type time = fs::last_write_time(path);
  for (int width = 1; width < 30; ++width) {
    std::fstream(path, std::ios::in | std::ios::out) << corners(static_cast<float>(width % 3));
    fs::last_write_time(path, time);
    std::this_thread::sleep_for(width % 10 == 0 ? 80ms : 0ms);
    ASSERT_EQ(width_of(*library), width % 3);
  }
}

TEST_F(Cache, AFileThatWasNotTouchedIsNotRead) {
  while (!stamp_file(at("data/triangle.bin")).value().settled) {
    std::this_thread::sleep_for(10ms);
  }
  EXPECT_FALSE(is_cached(1));
  EXPECT_TRUE(is_cached(1));
  // If the file were hashed, a false hash in the index would go unnoticed.
  detail::Index index(at("cache"));
  auto row = index.find(detail::Index::Table::hashes, "data/triangle.bin").value();
  row.value = to_hex(7);
  index.put(detail::Index::Table::hashes, "data/triangle.bin", row);
  EXPECT_EQ(open()->status("models/a.gltf").state, changed);
}

TEST_F(Cache, EqualSourcesShareAnEntryUnlessTheyNameOtherFiles) {
  project.write("a.obj", obj(4));
  project.write("b/c.obj", obj(4));
  EXPECT_FALSE(is_cached(4, "a.obj"));
  EXPECT_TRUE(is_cached(4, "b/c.obj"));
  EXPECT_FALSE(is_cached(1));
  fs::create_directory(at("copy"));
  fs::copy(at("models"), at("copy/models"));
  project.write("copy/data/triangle.bin", corners(5));
  EXPECT_FALSE(is_cached(5, "copy/models/a.gltf"));
}

TEST_F(Cache, AFileThatWasMissingCountsWhenItComes) {
  project.write("a.obj", "mtllib a.mtl\nusemtl red\n" + obj(1));
  EXPECT_TRUE(must(open()->import("a.obj")));
  EXPECT_FALSE(must(open()->import("a.obj")));
  EXPECT_EQ(open()->status("a.obj").warnings.size(), 1U);
  project.write("a.mtl", "newmtl red\nKd 1 0 0\n");
  EXPECT_EQ(must(open()->model("a.obj")).model.materials.at(0).base_color.g, 0);
}

TEST_F(Cache, TheIndexIsRebuiltWithoutCooking) {
  EXPECT_FALSE(is_cached(1));
  fs::remove(at("cache/index.sqlite"));
  EXPECT_TRUE(is_cached(1));
  const std::string good = must(root.read("cache/index.sqlite"));
  for (std::size_t place = 0; place < good.size(); place += 97) {
    std::string damaged = good;
    damaged.replace(place, 40, 40, '\xff');
    std::ofstream(at("cache/index.sqlite")) << damaged;
    ASSERT_TRUE(is_cached(1)) << place;
  }
}

TEST_F(Cache, ADamagedEntryIsCookedAgain) {
  EXPECT_FALSE(is_cached(1));
  const std::string entry = "cache/cooked/" + entries().at(0);
  std::string bytes = must(root.read(entry));
  bytes.back() ^= 1;
  project.write(entry, bytes);
  EXPECT_FALSE(is_cached(1));
  EXPECT_TRUE(is_cached(1));
}

TEST_F(Cache, WorksWithNoneOrOneThatCannotBeWritten) {
  project.write("cache", "a file in the way");
  EXPECT_FALSE(is_cached(1));
  EXPECT_FALSE(is_cached(1));
  options.cache_folder.clear();
  EXPECT_FALSE(is_cached(1));
}

TEST_F(Cache, AReadOnlyProjectGetsNoMeta) {
  const Folder locked(root.path(), {},
                      [](Content) -> Result<> { return fail("read_only", "it is locked"); });
  const AssetLibrary library(locked, make_cooker(), options);
  EXPECT_EQ(width_of(library), 1);
  EXPECT_EQ(must(library.id_of("models/a.gltf")), "");
  EXPECT_EQ(list_folder(at("models")).size(), 1U);
}

TEST_F(Cache, MayBeDeletedAtAnyMoment) {
  const auto library = open();
  {
    const std::jthread deleter([&](const std::stop_token& stop) {
      for (int round = 0; !stop.stop_requested(); ++round) {
        std::error_code ignored;
        fs::remove_all(at("cache"), ignored);
        std::this_thread::sleep_for(round % 40 * 250us);
      }
    });
    for (int width = 1; width <= 60; ++width) {
      project.write("data/triangle.bin", corners(static_cast<float>(width)));
      EXPECT_EQ(width_of(*library), width);
    }
  }
  EXPECT_EQ(width_of(*library), 60);
  EXPECT_TRUE(is_cached(60));
}

TEST_F(Cache, AFailedReimportKeepsTheLastGoodVersion) {
  EXPECT_FALSE(is_cached(1));
  project.write("models/a.gltf", triangle.substr(0, 100));
  EXPECT_TRUE(fails(open()->model("models/a.gltf"), "invalid_json", {"models/a.gltf:4"}));
  EXPECT_EQ(open()->status("models/a.gltf").error.value().code, "invalid_json");
  EXPECT_EQ(open()->prune(), 0U);

  std::string logged;
  options.keeps_last_good = true;
  const Log log([&](const LogRecord& record) { logged += format_log_text(record); });
  const CookedModel old = must(open(make_cooker({.log = log}))->model("models/a.gltf"));
  EXPECT_EQ(model_bounds(old.model).high.x, 1);
  EXPECT_EQ(old.sources.at(0).hash, must(current_hash(root, "models/a.gltf")));
  EXPECT_TRUE(logged.contains("last good")) << logged;
}

TEST_F(Cache, PruningKeepsWhatIsInUse) {
  project.write("gone.obj", obj(3));
  EXPECT_FALSE(is_cached(3, "gone.obj"));
  EXPECT_FALSE(is_cached(1));
  project.write("data/triangle.bin", corners(2));
  EXPECT_FALSE(is_cached(2));
  fs::remove(at("gone.obj"));
  EXPECT_EQ(open()->prune(), 2U);
  EXPECT_EQ(entries().size(), 1U);
  EXPECT_TRUE(is_cached(2));
}

TEST_F(Cache, ADefaultMetaIsNoChangeAndASettingIsOne) {
  const auto versions = [&] {
    const Assets assets(root, open());
    must(assets.mesh("models/a.gltf#0"));
    return assets.versions();
  };
  options.writes_metas = false;
  const std::vector<AssetVersion> before = versions();
  ASSERT_EQ(before.size(), 3U);
  EXPECT_EQ(before[2], (AssetVersion{"models/a.gltf.meta", 0}));
  options.writes_metas = true;
  EXPECT_EQ(versions(), before);
  EXPECT_TRUE(is_file(at("models/a.gltf.meta")));
  EXPECT_EQ(must(current_hash(root, "models/a.gltf.meta")), 0U);
  must(open()->edit_meta("models/a.gltf", [](Meta& meta) { meta.settings.model.z_up = true; }));
  EXPECT_NE(versions(), before);
  EXPECT_EQ(versions()[2].hash, must(current_hash(root, "models/a.gltf.meta")));
}

TEST_F(Cache, AnAssetOfTheWrongKindIsRefused) {
  const Assets assets(root, open());
  EXPECT_TRUE(fails(assets.texture("models/a.gltf"), "unsupported_format", {".png", ".exr"}));
  EXPECT_TRUE(fails(assets.sound("models/a.gltf"), "unsupported_format", {".flac"}));
}

}  // namespace
}  // namespace orrery::test
