#include <orrery/view/render/detail/sensors/gather.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/pose/pose.hpp>
#include <orrery/world/terrain/ground.hpp>

#include <cmath>

namespace orrery::detail::sensors {
namespace {

/// In half tiles from a tile's middle: how far a piece with no scissor may reach.
constexpr float contained_reach = 3;
/// With more kinds of mesh than this, asking the Assets is as quick as looking through them.
constexpr std::size_t most_known = 64;

Vec4 with(Vec3 vector, float last) {
  return {vector.x, vector.y, vector.z, last};
}

Vec4 with(const Color& color, float scale, float last) {
  return {color.r * scale, color.g * scale, color.b * scale, last};
}

std::array<Vec4, 3> rows_of(const Affine& map) {
  return {Vec4{map.x.x, map.y.x, map.z.x, map.origin.x},
          Vec4{map.x.y, map.y.y, map.z.y, map.origin.y},
          Vec4{map.x.z, map.y.z, map.z.z, map.origin.z}};
}

/// Of the entity with the lowest handle, as in the renderer.
template <class Component>
Entity first_with(const WorldView& world) {
  Entity first;
  Query<const Component>(world).each(
      [&](Entity entity, const Component&) { first = first ? std::min(first, entity) : entity; });
  return first;
}

template <class Light>
void add_lamps(const WorldView& world, std::vector<Lamp>& lamps) {
  Query<const Light, const WorldTransform>(world).each(
      [&](const Light& light, const WorldTransform& place) {
        Lamp lamp{with(place.matrix.origin, light.range), with(light.color, light.intensity, -2),
                  with(normalize(-place.matrix.z, {0, 0, -1}), -1)};
        if constexpr (std::is_same_v<Light, SpotLight>) {
          lamp.color_outer.w = std::cos(light.angle);
          lamp.direction_inner.w = std::cos(light.angle * (1 - light.softness)) + 1e-4F;
        }
        lamps.push_back(lamp);
      });
}

void add_lighting(const WorldView& world, Vec3 eye, Setting& setting) {
  const auto* given = world.get<Environment>(first_with<Environment>(world));
  const Environment sky = given != nullptr ? *given : Environment();
  setting.sun_exposure = {0, 1, 0, sky.exposure};
  setting.sunlight_fog.w = sky.fog;
  setting.sky_ambient = with(sky.sky_color, 1, sky.ambient);
  setting.horizon_flat = with(sky.horizon_color, 1, sky.background == Background::flat ? 1 : 0);
  setting.ground = with(sky.ground_color, 1, 0);
  setting.flat_color = with(sky.flat_color, 1, 0);
  const Entity sun = first_with<Sun>(world);
  if (const auto* place = world.get<WorldTransform>(sun)) {
    const Sun& light = *world.get<Sun>(sun);
    setting.sun_exposure = with(normalize(place->matrix.z, {0, 1, 0}), sky.exposure);
    setting.sunlight_fog = with(light.color, light.intensity, sky.fog);
  }
  std::vector<Lamp> lamps;
  add_lamps<PointLight>(world, lamps);
  add_lamps<SpotLight>(world, lamps);
  std::ranges::stable_sort(lamps, {}, [&](const Lamp& lamp) {
    const Vec4& at = lamp.position_range;
    return length(Vec3{at.x, at.y, at.z} - eye) - at.w;
  });
  std::copy_n(lamps.begin(), std::min(lamps.size(), lamps_a_view), setting.lamps.begin());
}

}  // namespace

/// Places things in one view.
class Gatherer::Framer {
 public:
  Framer(const SensorOrder& whole, const SensorView& own, std::uint32_t number)
      : order(whole),
        view(own),
        world(*own.world),
        assets(world.services().get<Assets>()),
        number_(number),
        camera_(own.viewpoint.camera),
        from_world_(inverse(
            Affine::from_parts(own.viewpoint.position, own.viewpoint.rotation, {1, 1, 1}))) {
    scale_.y = camera_.orthographic() ? 2 / camera_.height : 1 / std::tan(camera_.fov / 2);
    scale_.x =
        scale_.y * static_cast<float>(order.size.height) / static_cast<float>(order.size.width);
  }

  [[nodiscard]] Setting setting() const {
    const float slope = (camera_.orthographic() ? 1 : camera_.near) / (camera_.far - camera_.near);
    Setting made{.from_world = rows_of(from_world_),
                 .lens = {scale_.x, scale_.y, camera_.orthographic() ? 1.0F : 0.0F,
                          static_cast<float>(order.sensed)},
                 .depth = {slope, slope * camera_.far, camera_.near, camera_.far}};
    if (order.sensed == Sensed::color) {
      add_lighting(world, view.viewpoint.position, made);
    }
    return made;
  }

  /// Nothing if it is out of view.
  [[nodiscard]] std::optional<Piece> place(Entity entity, const Look& look, const Affine& map,
                                           const Color& tint, Vec3 glow = {}) const {
    const Bounds box = (from_world_ * map) * look.mesh->bounds;
    const float farthest = camera_.orthographic() ? 1 : -box.low.z;
    if (!(-box.low.z >= camera_.near && -box.high.z <= camera_.far &&
          std::max(box.low.x, -box.high.x) * scale_.x <= farthest &&
          std::max(box.low.y, -box.high.y) * scale_.y <= farthest)) {
      return {};
    }
    const float reach = std::max(std::max(-box.low.x, box.high.x) * scale_.x,
                                 std::max(-box.low.y, box.high.y) * scale_.y);
    const Material& material = look.material;
    const TextureSlot& slot = material.base_color_texture;
    const Color& base = material.base_color;
    const bool blends = material.alpha_mode == AlphaMode::blend || tint.a < 1;
    const std::uint32_t flags = (material.double_sided ? 0 : Copy::one_sided) |
                                (map.determinant() < 0 ? Copy::mirrored : 0) |
                                (material.unlit ? Copy::unlit : 0) | (blends ? Copy::blended : 0) |
                                (slot.uv_set == 1 ? Copy::second_uv : 0);
    return Piece{&look,
                 reach <= contained_reach * (camera_.orthographic() ? 1 : -box.high.z),
                 {rows_of(map),
                  {base.r * tint.r, base.g * tint.g, base.b * tint.b, base.a * tint.a},
                  with(material.emissive + glow,
                       material.alpha_mode == AlphaMode::mask ? material.alpha_cutoff : 0),
                  {slot.uv_x.x, slot.uv_x.y, slot.uv_y.x, slot.uv_y.y},
                  slot.uv_offset,
                  number_ << Copy::flag_bits | flags,
                  order.sensed == Sensed::segmentation ? view.label(entity) : 0}};
  }

  [[nodiscard]] float height_of(const Piece& piece) const {
    const auto& [x, y, z] = piece.copy.to_world;
    return from_world_.point({x.w, y.w, z.w}).z;
  }

  const SensorOrder& order;
  const SensorView& view;
  const WorldView& world;
  const Assets& assets;

 private:
  std::uint32_t number_;
  const Camera& camera_;
  Affine from_world_;
  Vec2 scale_;
};

void Gatherer::clear() {
  solid.clear();
  blended.clear();
  known_.clear();
  kept_.clear();
}

Setting Gatherer::add(const SensorOrder& order, const SensorView& view, std::uint32_t number) {
  const Framer framer(order, view, number);
  const auto first_blended = std::ssize(blended);
  add_meshes(framer);
  std::ranges::stable_sort(blended.begin() + first_blended, blended.end(), {},
                           [&](const Piece& piece) { return framer.height_of(piece); });
  add_terrains(framer);
  add_sprites(framer);
  return framer.setting();
}

const Looks& Gatherer::keep(std::shared_ptr<const Looks> looks) {
  return *kept_.emplace_back(std::move(looks));
}

const Looks& Gatherer::looks_of(const Assets& assets, const MeshRenderer& renderer) {
  for (const Known& known : known_) {
    if (known.mesh == renderer.mesh.path && known.material == renderer.material.path &&
        known.assets == &assets) {
      return *known.looks;
    }
  }
  const Looks& looks =
      keep(mesh_looks(assets, renderer.mesh.path.view(), renderer.material.path.view()));
  if (known_.size() < most_known) {
    known_.push_back({&assets, renderer.mesh.path, renderer.material.path, &looks});
  }
  return looks;
}

void Gatherer::add_meshes(const Framer& framer) {
  Query<const MeshRenderer, const WorldTransform>(framer.world)
      .each([&](Entity entity, const MeshRenderer& renderer, const WorldTransform& place) {
        if (!renderer.visible || !(renderer.color.a > 0)) {
          return;
        }
        const Looks* looks = &looks_of(framer.assets, renderer);
        if (!looks->empty() &&
            (!looks->front().mesh->weights.empty() || !looks->front().mesh->targets.empty())) {
          if (auto posed = pose::posed_mesh(framer.world, entity, renderer.mesh.path.view())) {
            looks = &keep(posed_looks(*looks, *std::move(posed)));
          }
        }
        for (const Look& look : *looks) {
          if (const auto piece =
                  framer.place(entity, look, place.matrix, renderer.color, renderer.emissive)) {
            ((piece->copy.view_flags & Copy::blended) != 0 ? blended : solid).push_back(*piece);
          }
        }
      });
}

void Gatherer::add_terrains(const Framer& framer) {
  for (const Entity entity : Query<With<Terrain>>(framer.world).entities()) {
    const Result<PlacedTerrain> terrain = PlacedTerrain::of(framer.world, entity);
    if (terrain && framer.world.get<Terrain>(entity)->visible) {
      if (const auto piece = framer.place(entity, keep(terrain_looks(framer.world, *terrain))[0],
                                          {.origin = terrain->origin}, {})) {
        solid.push_back(*piece);
      }
    }
  }
}

void Gatherer::add_sprites(const Framer& framer) {
  sprites_.follow(framer.world, framer.assets);
  if (sprites_.empty()) {
    return;
  }
  std::vector<const Look*> looks(sprites_.atlases().image_count(),
                                 keep(square_looks(framer.assets, "")).data());
  for (const std::uint32_t number : sprites_.wanted_images()) {
    SpriteImage& image = sprites_.atlases().image(number);
    const Pattern* pattern =
        (looks[number] = keep(square_looks(framer.assets, image.path)).data())->pattern.get();
    const rhi::Size size = pattern != nullptr ? pattern->mipmaps.size : rhi::Size();
    image.size = {static_cast<float>(size.width), static_cast<float>(size.height)};
    image.failed = pattern == nullptr;
  }
  sprites_.build({framer.view.viewpoint, framer.order.size});
  sprites_.order().each([&](const SpriteRun& run) {
    const Look& look = *looks[run.image];
    const Vec2 size =
        look.pattern != nullptr ? sprites_.atlases().image(run.image).size : Vec2{1, 1};
    for (const GpuSprite& quad : std::span(run.quads, run.count)) {
      const auto& [first, right, down, last] = quad.corners;
      const auto part = [&](std::size_t channel) {
        return static_cast<float>(quad.color[channel]) / 4096;
      };
      if (auto piece = framer.place(run.entity, look, {right - first, down - first, {}, first},
                                    {part(0), part(1), part(2), part(3)})) {
        const auto edge = [&](std::size_t side) {
          return static_cast<float>(quad.area[side]) / (side % 2 == 0 ? size.x : size.y);
        };
        piece->copy.uv_axes = {edge(2) - edge(0), 0, 0, edge(3) - edge(1)};
        piece->copy.uv_offset = {edge(0), edge(1)};
        blended.push_back(*piece);
      }
    }
  });
}

}  // namespace orrery::detail::sensors
