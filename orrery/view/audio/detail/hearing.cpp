#include <orrery/view/audio/detail/hearing.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/scene/transform.hpp>
#include <orrery/world/visual/cameras.hpp>

#include <cmath>
#include <numeric>

namespace orrery::detail {
namespace {

template <class... Terms>
std::vector<Entity> sorted_entities(const WorldView& world) {
  std::vector<Entity> found = Query<With<WorldTransform>, Terms...>(world).entities();
  std::ranges::sort(found);
  return found;
}

/// The one that fills the screen, or else those that share it.
std::vector<Entity> cameras_on_screen(const WorldView& world) {
  using Shown = Without<RenderTexture>;
  using Whole = Without<Viewport>;
  auto whole = sorted_entities<With<Camera>, With<ActiveCamera>, Shown, Whole>(world);
  if (whole.empty()) {
    whole = sorted_entities<With<Camera>, Shown, Whole>(world);
  }
  return whole.empty() ? sorted_entities<With<Camera>, Shown>(world) : std::vector{whole.front()};
}

Ear ear_of(const WorldView& world, Entity entity) {
  const Affine& place = world.get<WorldTransform>(entity)->matrix;
  const Camera* camera = world.get<Camera>(entity);
  return {entity, place.origin, place.rotation(),
          camera != nullptr && camera->orthographic() ? camera->height : 0};
}

/// From the ear, in its own space, and with no depth if its hearing is flat.
Vec3 seen_from(const Ear& ear, Vec3 position) {
  const Vec3 place = inverse(ear.rotation) * (position - ear.position);
  return {place.x, place.y, ear.view_height > 0 ? 0 : place.z};
}

/// The inverse of the distance, brought down to nothing over the last quarter of the way.
float attenuation(float distance, const AudioSource& source) {
  const float ending = 4 * (source.far - distance) / (source.far - source.near);
  return ending > 0 ? source.near / std::max(distance, source.near) * std::min(ending, 1.0F) : 0;
}

/// How far a point is outside a zone. In 2D a zone has no depth.
float outside(const ReverbZone& zone, const Affine& place, const Ear& ear) {
  const Vec3 local = abs(inverse(place).point(ear.position));
  Vec3 beyond = max(local - zone.half_extents, {}) * abs(place.scale());
  beyond.z = ear.view_height > 0 ? 0 : beyond.z;
  return length(beyond);
}

}  // namespace

std::vector<Ear> find_ears(const WorldView& world) {
  std::vector<Ear> cameras;
  for (const Entity camera : cameras_on_screen(world)) {
    cameras.push_back(ear_of(world, camera));
  }
  std::vector<Ear> ears;
  for (const Entity listener : sorted_entities<With<AudioListener>>(world)) {
    Ear& ear = ears.emplace_back(ear_of(world, listener));
    if (cameras.empty() || world.has<Camera>(listener)) {
      continue;
    }
    const Ear camera = std::ranges::min(
        cameras, {}, [&](const Ear& it) { return length(it.position - ear.position); });
    ear.view_height = camera.view_height;
    if (ear.view_height > 0 || world.get<AudioListener>(listener)->turns_with_camera) {
      ear.rotation = camera.rotation;
    }
  }
  return !ears.empty() ? ears : !cameras.empty() ? cameras : std::vector<Ear>(1);
}

Emitter Emitter::of(const SoundCue& cue) {
  return {{.sound = cue.sound,
           .bus = cue.bus,
           .volume = cue.volume,
           .pitch = cue.pitch,
           .priority = cue.priority,
           .spatial = cue.position.has_value(),
           .near = cue.near,
           .far = cue.far,
           .doppler = cue.doppler,
           .occlusion = cue.occlusion},
          cue.entity,
          cue.position.value_or(Vec3())};
}

void Emitter::follow(const WorldView& world) {
  if (const auto* place = world.get<WorldTransform>(entity)) {
    position = place->matrix.origin;
  }
}

Heard hear(std::span<const Ear> ears, const Emitter& emitter, Obstacles obstacles) {
  if (!emitter.source.spatial) {
    return {};
  }
  const Ear& ear = *std::ranges::min_element(
      ears, {}, [&](const Ear& it) { return length(seen_from(it, emitter.position)); });
  const Vec3 place = seen_from(ear, emitter.position);
  Heard heard{ear.entity, place, length(place)};
  if (!math::is_finite(heard.distance)) {
    return {.gain = 0};
  }
  const bool flat = ear.view_height > 0;
  heard.gain = attenuation(heard.distance - ear.view_height / 2, emitter.source);
  heard.pan = normalize(place).x;
  if (flat) {
    // A sound moves evenly across a picture of 16 by 9, as between two speakers at its edges.
    constexpr float angle_at_edge = 0.7F;
    constexpr float depth = 10;
    heard.pan = std::clamp(place.x / (ear.view_height * 8 / 9), -1.0F, 1.0F);
    heard.place =
        Vec3{std::sin(heard.pan * angle_at_edge), 0, -std::cos(heard.pan * angle_at_edge)} * depth;
  }
  if (heard.gain > 0 && emitter.source.occlusion > 0) {
    heard.obstacles = obstacles({emitter.entity, ear.entity, emitter.position,
                                 emitter.position - ear.rotation * place, flat});
  }
  return heard;
}

Muffling muffle(float obstacles, float occlusion) {
  return {std::pow(0.5F, obstacles * occlusion), std::pow(0.1F, obstacles * occlusion)};
}

Reverb find_reverb(const WorldView& world, std::span<const Ear> ears) {
  Reverb reverb;
  std::pair<float, float> best;
  for (const Entity entity : sorted_entities<With<ReverbZone>>(world)) {
    const ReverbZone& zone = *world.get<ReverbZone>(entity);
    const Affine& place = world.get<WorldTransform>(entity)->matrix;
    for (const Ear& ear : ears) {
      const float away = outside(zone, place, ear);
      const float depth = away == 0 ? 1 : away < zone.blend ? 1 - away / zone.blend : 0;
      if (const std::pair rank(depth, -length(zone.half_extents * place.scale())); rank > best) {
        best = rank;
        reverb = {zone.wet * depth, zone.decay, zone.damping};
      }
    }
  }
  return reverb;
}

std::size_t bus_of(const AudioSettings& settings, const AudioSource& source) {
  const std::optional<std::size_t> bus = settings.find(source.bus.view());
  return bus ? *bus : settings.find("effects").value_or(0);
}

std::vector<bool> grant_voices(const AudioSettings& settings, std::span<const Claim> claims) {
  std::vector<std::size_t> order(claims.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, std::greater(), [&](std::size_t i) {
    return std::tuple(claims[i].priority, claims[i].loudness, i);
  });
  std::vector<std::uint32_t> taken(settings.buses.size());
  const auto up_from = [&](std::size_t bus, const auto& visit) {
    for (visit(bus); bus != 0; visit(bus)) {
      bus = settings.buses[bus].parent;
    }
  };
  std::vector<bool> granted(claims.size());
  for (const std::size_t i : order) {
    bool fits = claims[i].loudness > 0;
    up_from(claims[i].bus,
            [&](std::size_t bus) { fits = fits && taken[bus] < settings.buses[bus].voices; });
    up_from(claims[i].bus, [&](std::size_t bus) { taken[bus] += fits ? 1 : 0; });
    granted[i] = fits;
  }
  return granted;
}

}  // namespace orrery::detail
