#include <orrery/world/scene/transform.hpp>
#include <tests/view/render/studio.hpp>

namespace orrery::test {
namespace {

constexpr std::uint32_t chart_side = 512;

/// Each level has its own shade, so a picture tells which was read.
std::vector<std::vector<std::uint8_t>> chart_levels() {
  std::vector<std::vector<std::uint8_t>> levels;
  for (std::size_t side = chart_side; side > 0; side /= 2) {
    levels.emplace_back(side * side * 4, static_cast<std::uint8_t>(255 - 25 * levels.size()));
  }
  return levels;
}

class ChartStore final : public AssetStore {
 public:
  [[nodiscard]] Result<CookedTexture> texture(const std::string& path) const override {
    ++reads;
    return CookedTexture{{chart_side, chart_side, TextureFormat::rgba8, chart_levels()},
                         {{path, 1}}};
  }
  [[nodiscard]] Result<CookedModel> model(const std::string& /*path*/) const override { return {}; }
  [[nodiscard]] Result<CookedSound> sound(const std::string& /*path*/) const override { return {}; }
  [[nodiscard]] Result<std::string> id_of(const std::string& /*path*/) const override { return ""; }
  [[nodiscard]] Result<std::string> locate(std::string_view /*id*/,
                                           std::string_view path) const override {
    return std::string(path);
  }

  mutable std::atomic<int> reads = 0;
};

constexpr std::size_t chart_bytes(std::size_t side) {
  return side == 0 ? 0 : 4 * side * side + chart_bytes(side / 2);
}

template <class Base>
struct WithChart : Base {
  /// A cube of 1 m, which spans 80 pixels from 1 m away.
  void add_chart(std::string_view more = "") {
    this->assets = std::make_unique<Assets>(Folder(this->project.path()), store);
    this->project.write("a.png", "");
    this->project.write("a.material", format_text(R"({{"kind": "material", "version": 1, {}
      "unlit": true, "color_texture": "a.png"}})",
                                                  more));
    this->world.spawn(Transform{.position = {0, 0, -0.5F}},
                      MeshRenderer{.material = {"a.material"}});
  }
  Image shoot_from(float distance) {
    this->options.viewpoint->position.z = distance;
    return this->shoot();
  }
  std::size_t bytes_from(float distance) {
    shoot_from(distance);
    return this->renderer.stats().texture_bytes;
  }

  std::shared_ptr<ChartStore> store = std::make_shared<ChartStore>();
};

using TextureLevels = WithChart<NullStudio>;
using TextureLevelPictures = WithChart<RealStudio>;

TEST_F(TextureLevels, TheyComeAndGoAsTheCameraMovesButNotAtEachStep) {
  add_chart();
  EXPECT_EQ(bytes_from(20), chart_bytes(64));
  EXPECT_EQ(bytes_from(1), chart_bytes(256));
  EXPECT_EQ(bytes_from(0.3F), chart_bytes(512));
  EXPECT_EQ(bytes_from(1), chart_bytes(512));
  EXPECT_EQ(store->reads, 3);
  EXPECT_EQ(bytes_from(20), chart_bytes(64));
}

TEST_F(TextureLevels, OneThatRepeatsNeedsFewer) {
  add_chart(R"("tiling": [2, 2],)");
  EXPECT_EQ(bytes_from(1), chart_bytes(128));
}

TEST_F(TextureLevels, ThoseOfAModelAreSentWhenTheyAreNeeded) {
  ModelAsset model = square({.base_color_texture = {.texture = 0}});
  model.textures = {{chart_side, chart_side, false, chart_levels()}};
  world.spawn(Transform(), MeshRenderer{.mesh = add_model("chart.glb", std::move(model))});
  const auto sent_from = [&](float distance) {
    const std::uint64_t before = recording.bytes_written;
    shoot_from(distance);
    return recording.bytes_written - before;
  };
  EXPECT_LT(sent_from(20), chart_bytes(256));
  EXPECT_GT(sent_from(0.3F), chart_bytes(512));
  EXPECT_LT(sent_from(0.3F), chart_bytes(128));
}

TEST_F(TextureLevelPictures, AreTheSameAsWithMoreOfThem) {
  add_chart();
  const Image lean = shoot_from(0.8F);
  EXPECT_EQ(renderer.stats().texture_bytes, chart_bytes(256));
  EXPECT_GT(pixel_at(shoot_from(0.2F), 32, 32).r, pixel_at(lean, 32, 32).r + 10);
  EXPECT_LE(difference(shoot_from(0.8F), lean), 1);
  EXPECT_EQ(renderer.stats().texture_bytes, chart_bytes(512));
}

}  // namespace
}  // namespace orrery::test
