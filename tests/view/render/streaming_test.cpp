#include <orrery/world/scene/transform.hpp>
#include <tests/view/render/studio.hpp>

#include <semaphore>

namespace orrery::test {
namespace {

/// A texture's file holds its red level. It is 64 pixels a side.
class Painter final : public AssetStore {
 public:
  explicit Painter(const std::string& path) : folder_(path) {}

  [[nodiscard]] Result<CookedTexture> texture(const std::string& path) const override {
    permits.acquire();
    ++reads;
    const std::optional<std::uint64_t> red = parse_unsigned(must(folder_.read(path)));
    if (!red) {
      return fail("invalid_image", "no colour").hint("None.");
    }
    CookedTexture cooked{{64, 64}, {{path, *red}}};
    for (std::size_t side = 64; side > 0; side /= 2) {
      std::vector<std::uint8_t>& level = cooked.texture.levels.emplace_back(side * side * 4, 255);
      for (std::size_t at = 0; at < level.size(); at += 4) {
        level[at] = static_cast<std::uint8_t>(*red);
      }
    }
    return cooked;
  }
  [[nodiscard]] Result<CookedModel> model(const std::string& /*path*/) const override { return {}; }
  [[nodiscard]] Result<CookedSound> sound(const std::string& /*path*/) const override { return {}; }
  [[nodiscard]] Result<std::string> id_of(const std::string& /*path*/) const override { return ""; }
  [[nodiscard]] Result<std::string> locate(std::string_view /*id*/,
                                           std::string_view path) const override {
    return std::string(path);
  }

  mutable std::counting_semaphore<> permits{0};
  mutable std::atomic<int> reads = 0;

 private:
  Folder folder_;
};

constexpr std::size_t texture_bytes = 21'844;

struct Streaming : RealStudio {
  Streaming() { renew_assets(); }

  void renew_assets() { assets = std::make_unique<Assets>(Folder(project.path()), painter); }

  Entity add_cube(const std::string& name, float x = 0) {
    project.write(name + ".png", "0");
    project.write(name + ".material",
                  R"({"kind": "material", "version": 1, "unlit": true, "color_texture": ")" + name +
                      R"(.png"})");
    return world.spawn(Transform{.position = {x, 0, 0}},
                       MeshRenderer{.material = {name + ".material"}});
  }

  std::shared_ptr<Painter> painter = std::make_shared<Painter>(project.path());
};

TEST_F(Streaming, AFrameDoesNotWaitForATextureButAPictureDoes) {
  add_cube("a");
  options.waits_for_textures = false;
  const Pixel plain = pixel_at(shoot(), 32, 32);
  EXPECT_EQ(renderer.stats().textures_loading, 1U);
  EXPECT_EQ(plain.r, plain.g);
  painter->permits.release();
  options.waits_for_textures.reset();
  const Pixel textured = pixel_at(draw(), 32, 32);
  EXPECT_LT(textured.r + 100, textured.g);
  EXPECT_EQ(renderer.stats().textures_loading, 0U);
  EXPECT_EQ(renderer.stats().texture_bytes, texture_bytes);
}

TEST_F(Streaming, AnEntityOverridesItsMaterialForItselfAlone) {
  painter->permits.release(9);
  const Entity left = add_cube("a", -1);
  add_cube("a", 1);
  world.edit<MeshRenderer>(left)->color = {1, 1, 0};
  const Image picture = shoot();
  EXPECT_LT(pixel_at(picture, 16, 32).b + 100, pixel_at(picture, 48, 32).b);
  EXPECT_EQ(painter->reads, 1);
}

TEST_F(Streaming, AChangedTextureAppearsAndABrokenOneLeavesTheLast) {
  painter->permits.release(9);
  add_cube("a");
  const Pixel first = pixel_at(shoot(), 32, 32);
  project.write("a.png", "broken");
  renew_assets();
  EXPECT_EQ(pixel_at(draw(), 32, 32), first);
  EXPECT_EQ(warnings.size(), 1U);
  project.write("a.png", "255");
  renew_assets();
  EXPECT_GT(pixel_at(draw(), 32, 32).r, first.r + 100);
}

TEST_F(Streaming, TheBudgetDropsWhatIsUnusedAndThenDetail) {
  painter->permits.release(99);
  options.texture_budget = 2 * texture_bytes;
  for (const char* name : {"a", "b", "c"}) {
    const Entity cube = add_cube(name);
    shoot();
    world.despawn(cube);
  }
  EXPECT_EQ(renderer.stats().texture_bytes, 2 * texture_bytes);
  EXPECT_TRUE(warnings.empty());
  for (const char* name : {"d", "e", "f", "g"}) {
    add_cube(name);
  }
  const Pixel pixel = pixel_at(shoot(), 32, 32);
  EXPECT_LT(pixel.r + 100, pixel.g);
  EXPECT_LE(renderer.stats().texture_bytes, options.texture_budget);
  EXPECT_EQ(warnings.size(), 1U);
}

}  // namespace
}  // namespace orrery::test
