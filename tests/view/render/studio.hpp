#pragma once

#include <orrery/view/render/renderer.hpp>
#include <orrery/world/ecs/world.hpp>
#include <tests/support/folders.hpp>
#include <tests/support/results.hpp>

#include <map>

namespace orrery::test {

struct Pixel {
  int r = 0;
  int g = 0;
  int b = 0;

  bool operator==(const Pixel&) const = default;
  [[nodiscard]] int brightness() const { return (r + g + b) / 3; }
};

std::ostream& operator<<(std::ostream& stream, Pixel pixel);

Pixel pixel_at(const Image& image, int x, int y);
/// The most that any channel of any pixel differs by.
int difference(const Image& a, const Image& b);

/// The smallest rectangle around the pixels that are not black.
struct Ink {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;
  int pixels = 0;
};

Ink ink_of(const Image& image);

/// A square of side 1 that faces +Z, with UVs from its top left corner.
ModelAsset square(const Material& material);

/// A world, and a renderer to draw it with. Unless a test says otherwise, the view is from 5 m
/// along +Z, on black, and the plane z = 0 has 16 pixels to the metre around the pixel (32, 32).
class Studio : public ::testing::Test {
 protected:
  enum class Gpu { null, null_without_compute, real };

  explicit Studio(Gpu gpu);

  /// Runs a tick, and extracts it.
  void tick();
  Image draw();
  /// Both.
  Image shoot();

  /// Gives the reference to the model's first mesh.
  AssetRef add_model(const std::string& path, ModelAsset model);

  TemporaryFolder project;
  std::map<std::string, ModelAsset, std::less<>> models;
  int cooks = 0;
  std::unique_ptr<Assets> assets = make_assets();
  std::unique_ptr<Assets> make_assets();

  std::shared_ptr<Services> services = std::make_shared<Services>();
  World world;
  Extract extract;
  rhi::Size size{64, 64};
  RenderOptions options{
      .viewpoint = Viewpoint{.position = {0, 0, 5}, .camera = {.fov = 2 * math::atan2(2.0F, 5.0F)}},
      .background = Color{0, 0, 0}};
  std::vector<std::string> warnings;
  rhi::Recording recording;
  std::unique_ptr<rhi::Device> device;
  Renderer renderer;
};

struct NullStudio : Studio {
  NullStudio() : Studio(Gpu::null) {}
};

struct RealStudio : Studio {
  RealStudio() : Studio(Gpu::real) {}
};

}  // namespace orrery::test
