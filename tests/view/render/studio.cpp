#include <orrery/world/commands/registry.hpp>
#include <orrery/world/pose/components.hpp>
#include <orrery/world/scene/module.hpp>
#include <tests/view/render/studio.hpp>

#include <algorithm>

namespace orrery::test {

namespace {

std::shared_ptr<const Schema> make_schema() {
  auto registry = std::make_shared<Registry>();
  register_scene(*registry);
  register_visual(*registry);
  registry->add_component<Animator>();
  registry->add_component<AnimatorProgress>();
  EXPECT_TRUE(registry->finish());
  return registry;
}

}  // namespace

std::ostream& operator<<(std::ostream& stream, Pixel pixel) {
  return stream << format_text("({}, {}, {})", pixel.r, pixel.g, pixel.b);
}

Pixel pixel_at(const Image& image, int x, int y) {
  const std::size_t at = (std::size_t{image.width} * y + x) * 4;
  return {image.pixels.at(at), image.pixels.at(at + 1), image.pixels.at(at + 2)};
}

int difference(const Image& a, const Image& b) {
  int most = 0;
  for (std::size_t index = 0; index < a.pixels.size(); ++index) {
    most = std::max(most, std::abs(a.pixels[index] - b.pixels.at(index)));
  }
  return most;
}

Ink ink_of(const Image& image) {
  Ink ink{static_cast<int>(image.width), static_cast<int>(image.height)};
  for (int y = 0; std::cmp_less(y, image.height); ++y) {
    for (int x = 0; std::cmp_less(x, image.width); ++x) {
      if (pixel_at(image, x, y) != Pixel{}) {
        ink = {std::min(ink.left, x), std::min(ink.top, y), std::max(ink.right, x + 1), y + 1,
               ink.pixels + 1};
      }
    }
  }
  return ink;
}

ModelAsset square(const Material& material) {
  Mesh mesh{.indices = {0, 2, 1, 1, 2, 3}, .primitives = {{.index_count = 6}}};
  for (const Vec2 uv : {Vec2{0, 0}, Vec2{1, 0}, Vec2{0, 1}, Vec2{1, 1}}) {
    // The second UV set is the first one mirrored.
    mesh.vertices.push_back({.position = {uv.x - 0.5F, 0.5F - uv.y, 0},
                             .normal = {0, 0, 1},
                             .uv = {uv, Vec2{1 - uv.x, uv.y}}});
    mesh.bounds.include(mesh.vertices.back().position);
  }
  return {.meshes = {mesh}, .materials = {material}};
}

Studio::Studio(Gpu gpu)
    : world(make_schema(), services),
      device(gpu == Gpu::real ? must(rhi::open_device())
                              : rhi::open_null_device(recording, gpu == Gpu::null)),
      renderer(*device, Log([this](const LogRecord& record) {
        warnings.push_back(format_log_text(record));
      })) {}

std::unique_ptr<Assets> Studio::make_assets() {
  return std::make_unique<Assets>(
      Folder(project.path()), [this](std::string_view path) -> Result<CookedModel> {
        ++cooks;
        if (const auto found = models.find(path); found != models.end()) {
          return CookedModel{found->second};
        }
        return fail("missing_file", "there is no '{}'", path).hint("Add it.");
      });
}

AssetRef Studio::add_model(const std::string& path, ModelAsset model) {
  models[path] = std::move(model);
  return {path + "#0"};
}

void Studio::tick() {
  ASSERT_TRUE(world.step());
  extract.advance(world);
}

Image Studio::draw() {
  recording.passes.clear();
  return must(renderer.draw_to_image(extract, *assets, size, options));
}

Image Studio::shoot() {
  tick();
  return draw();
}

}  // namespace orrery::test
