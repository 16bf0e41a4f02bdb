#include <orrery/view/render/sight.hpp>
#include <orrery/world/assets/builtin.hpp>
#include <tests/view/render/darkroom.hpp>

#include <algorithm>
#include <cmath>

namespace orrery::test {

Darkroom::Darkroom() {
  size = {128, 128};
  options.antialiasing = Antialiasing::none;
  world.spawn(PostProcess{.tone_mapping = ToneMapping::none, .bloom = 0, .occlusion = 0});
  // Without any light, a scene would be given one.
  world.spawn(Transform{.position = {0, -1000, 0}}, PointLight{.intensity = 0});
}

void Darkroom::look(Vec3 from, Vec3 at, float fov) {
  options.viewpoint = {from, Quat::look_along(at - from), {.fov = fov}};
}

Entity Darkroom::add_box(Vec3 center, Vec3 sides, MeshRenderer look) {
  return world.spawn(Transform{.position = center, .scale = sides}, std::move(look));
}

Entity Darkroom::add_sun(Vec3 direction, Sun sun) {
  sun.color = {};
  sun.shadow_distance = 12;
  return world.spawn(Transform{.rotation = Quat::look_along(direction)}, sun);
}

AssetRef Darkroom::with_material(std::string_view builtin, const Material& material) {
  ModelAsset model = must(make_builtin_model(format_text("builtin:{}", builtin)));
  model.materials = {material};
  return add_model(format_text("{}{}.glb", builtin, models.size()), std::move(model));
}

Vec2 Darkroom::pixel_of(Vec3 point) const {
  return orrery::project(options.viewpoint.value_or(Viewpoint()), size, point)
      .value_or(Vec2{-1, -1});
}

Vec3 Darkroom::light_at(const Image& image, Vec3 point) const {
  const Vec2 place = pixel_of(point);
  const Pixel pixel = pixel_at(image, static_cast<int>(place.x), static_cast<int>(place.y));
  const auto linear = [](int level) {
    const float part = static_cast<float>(level) / 255;
    return part < 0.04045F ? part / 12.92F : std::pow((part + 0.055F) / 1.055F, 2.4F);
  };
  return {linear(pixel.r), linear(pixel.g), linear(pixel.b)};
}

Image Darkroom::draw_without(RenderEffect effect) {
  options.without.set(effect);
  Image image = draw();
  options.without.set(effect, false);
  return image;
}

Image Darkroom::frame() {
  return must(renderer.draw_and_read(extract, *assets, size, options));
}

bool Darkroom::has_pass(std::string_view name) const {
  const Value graph = renderer.graph();
  return std::ranges::any_of(graph["passes"].items(),
                             [&](const Value& pass) { return pass["name"].as_string() == name; });
}

Spot find_spot(const Image& image, bool (*chosen)(Pixel)) {
  Spot spot;
  for (int y = 0; std::cmp_less(y, image.height); ++y) {
    for (int x = 0; std::cmp_less(x, image.width); ++x) {
      if (chosen(pixel_at(image, x, y))) {
        ++spot.pixels;
        spot.middle =
            spot.middle + Vec2{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F};
      }
    }
  }
  spot.middle = spot.middle * (1 / static_cast<float>(std::max(spot.pixels, 1)));
  return spot;
}

double mean_difference(const Image& a, const Image& b) {
  double sum = 0;
  for (std::size_t index = 0; index < a.pixels.size(); ++index) {
    sum += std::abs(a.pixels[index] - b.pixels.at(index));
  }
  return sum / (0.75 * static_cast<double>(a.pixels.size()));
}

}  // namespace orrery::test
