#include <orrery/base/core/hash.hpp>
#include <orrery/view/render/detail/display.hpp>
#include <orrery/view/render/detail/effects/probes.hpp>
#include <orrery/view/render/detail/local_lights.hpp>
#include <orrery/world/reflect/compare.hpp>

namespace orrery::detail {
namespace {

template <class T>
std::uint64_t with_bytes(std::uint64_t hash, const T& value) {
  return hash_bytes(std::as_bytes(std::span(&value, 1)), hash);
}

template <class T>
std::uint64_t with_fields(std::uint64_t hash, const T& value) {
  return hash_combine(hash, hash_objects(type_of<T>(), &value, 1));
}

template <class T>
std::uint64_t with_all(std::uint64_t hash, const std::vector<Placed<T>>& all) {
  for (const Placed<T>& it : all) {
    hash = with_fields(with_bytes(hash, it.place), it.value);
  }
  return hash;
}

std::uint64_t looks_of(const Set& set, std::uint64_t loads) {
  const Scene& scene = set.scene;
  std::uint64_t hash =
      hash_combine(hash_combine(set.instances.version(), loads), set.frame.settings.effects.bits);
  hash = with_fields(hash, scene.environment.value_or(Environment()));
  if (scene.sun) {
    hash = with_fields(with_bytes(hash, scene.sun->to_sun), scene.sun->sun);
  }
  for (const PlacedLight& light : scene.lights) {
    hash = with_bytes(hash + (light.shadows ? 1 : 0), to_gpu(light, {}));
  }
  return with_all(with_all(hash, scene.decals), scene.cutters);
}

}  // namespace

Result<> Probes::update(Set& set, RayScene& rays, std::span<const Shot> shots, rhi::Size picture,
                        std::uint64_t loads, bool at_once) {
  const RenderEffects effects = set.frame.settings.effects;
  const bool bounces = effects.has(RenderEffect::global_illumination);
  const bool mirrors = effects.has(RenderEffect::reflection_probes);
  ProbeWork work{
      set.frame, set.fixtures, set.scene, {}, bounces || mirrors ? looks_of(set, loads) : 0,
      at_once};
  for (const Shot& shot : shots) {
    const rhi::Size size = shot.texture ? rhi::Size{shot.texture->width, shot.texture->height}
                                        : area_of(shot.viewport, picture).size;
    work.views.push_back(
        camera_view(shot.viewpoint, {std::max(size.width, 1U), std::max(size.height, 1U)}));
  }
  if (bounces) {
    ORRERY_TRY(irradiance_.update(work, rays, set.instances, set.sky, set.has_panorama));
    set.irradiance = &irradiance_;
    work.looks = hash_combine(work.looks, irradiance_.version());
  } else {
    irradiance_ = {};
    rays.doubt();
  }
  std::size_t faces = 0;
  if (mirrors) {
    ORRERY_TRY(reflectors_.update(work, [&](const Viewpoint& viewpoint, std::uint32_t side) {
      faces_.resize(std::max(faces_.size(), ++faces));
      return add_capture(set, viewpoint, side, faces_[faces - 1]);
    }));
    set.reflectors = &reflectors_;
  } else {
    reflectors_ = {};
  }
  faces_.resize(std::max<std::size_t>(faces, mirrors ? 1 : 0));
  return {};
}

}  // namespace orrery::detail
