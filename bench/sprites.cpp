// Whole frames of 100,000 blended sprites that all move on every tick. They are sorted by Y, and
// take turns among four images.

#include <bench/frames.hpp>
#include <orrery/base/jobs/scheduler.hpp>
#include <orrery/base/platform/system.hpp>
#include <orrery/world/commands/registry.hpp>
#include <orrery/world/ecs/system.hpp>
#include <orrery/world/scene/module.hpp>
#include <orrery/world/sprites/sprite.hpp>

#include <algorithm>

namespace orrery::bench {
namespace {

constexpr int sprite_count = 100'000;
constexpr std::uint32_t sprite_pixels = 16;
/// In metres, of which each has one sprite's pixels. The picture is half a sprite larger all round.
constexpr Vec2 arena{(1920.0F / sprite_pixels - 1) / 2, (1080.0F / sprite_pixels - 1) / 2};

struct Bouncing {
  Vec2 velocity;
};

void describe(Describer<Bouncing>& type) {
  type.name("Bouncing", "Flies, and bounces off the edges of the picture.");
  type.field("velocity", &Bouncing::velocity, "In metres a second.");
}

void bounce(Query<Transform, Bouncing>& sprites, Read<Clock> clock) {
  const float step = clock->step();
  const auto move = [step](float& place, float& speed, float edge) {
    speed = math::abs(place + speed * step) > edge ? -speed : speed;
    place += speed * step;
  };
  sprites.parallel_each(4096, [&](Transform& transform, Bouncing& bouncing) {
    move(transform.position.x, bouncing.velocity.x, arena.x);
    move(transform.position.y, bouncing.velocity.y, arena.y);
  });
}

/// Paints a shaded ball for any image, in a colour that follows from its name.
class BallPainter final : public AssetStore {
 public:
  [[nodiscard]] Result<CookedTexture> texture(const std::string& path) const override {
    constexpr std::array<Vec3, 4> colors{
        {{255, 110, 90}, {255, 210, 90}, {110, 220, 140}, {110, 170, 255}}};
    const Vec3 color = colors.at(static_cast<std::size_t>(path.front() - '0'));
    std::vector<std::uint8_t> pixels;
    for (std::uint32_t y = 0; y < sprite_pixels; ++y) {
      for (std::uint32_t x = 0; x < sprite_pixels; ++x) {
        const Vec2 at{static_cast<float>(x) - 7.5F, static_cast<float>(y) - 7.5F};
        const Vec3 lit = color * (1 - length(at + Vec2{3, 3}) / 16);
        for (const float part : {lit.x, lit.y, lit.z, 255 * (8 - length(at))}) {
          pixels.push_back(static_cast<std::uint8_t>(std::clamp(part, 0.0F, 255.0F)));
        }
      }
    }
    return CookedTexture{{sprite_pixels, sprite_pixels, TextureFormat::rgba8_srgb, {pixels}}};
  }
  [[nodiscard]] Result<CookedModel> model(const std::string& path) const override {
    return only_images(path);
  }
  [[nodiscard]] Result<CookedSound> sound(const std::string& path) const override {
    return only_images(path);
  }
  [[nodiscard]] Result<std::string> id_of(const std::string& /*path*/) const override { return ""; }
  [[nodiscard]] Result<std::string> locate(std::string_view /*id*/,
                                           std::string_view path_hint) const override {
    return std::string(path_hint);
  }

 private:
  static Failure only_images(const std::string& path) {
    return fail("no_importer", "{} is no image", path).hint("This benchmark has only images.");
  }
};

void add_sprites(World& world, std::span<const AssetRef> images) {
  Random& random = world.edit_resource<RandomStreams>().stream("sprites");
  const auto either_way = [&](float most) { return random.range(-most, most); };
  std::vector<std::pair<Vec2, Vec2>> starts;
  starts.reserve(sprite_count);
  for (int index = 0; index < sprite_count; ++index) {
    starts.push_back({{either_way(arena.x), either_way(arena.y)}, {either_way(8), either_way(8)}});
  }
  for (std::size_t index = 0; const auto& [place, velocity] : starts) {
    world.spawn(Transform{.position = {place.x, place.y, 0}}, Bouncing{velocity},
                Sprite{.source = images[index++ % images.size()], .y_sort = true});
  }
  world.spawn(Transform{.position = {0, 0, 10}},
              Camera{.projection = Projection::orthographic, .height = 2 * arena.y + 1});
  world.spawn(Environment{.background = Background::flat});
}

}  // namespace

Result<> moving_sprites(Report report) {
  const Folder folder(executable_folder());
  std::vector<AssetRef> images;
  for (int index = 0; index < 4; ++index) {
    // They need only exist.
    images.push_back({format_text("{}-ball.png", index)});
    ORRERY_TRY(folder.write(images.back().path.view(), ""));
  }
  auto registry = std::make_shared<Registry>();
  register_scene(*registry);
  register_visual(*registry);
  registry->add_component<Bouncing>();
  registry->add_system("bounce", Stage::rules, bounce);
  ORRERY_TRY(registry->finish());
  auto services = std::make_shared<Services>();
  services->provide(std::make_shared<Scheduler>());
  services->provide(std::make_shared<Assets>(folder, std::make_shared<BallPainter>()));
  World world(registry, services);
  add_sprites(world, images);

  ORRERY_TRY_ASSIGN(const auto device, rhi::open_device());
  FramePlayer player(world, *device, services->get<Assets>());
  return player.play_both_ways("ui/sprites", 6, 600).transform(report);
}

}  // namespace orrery::bench
