#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/ecs/world.hpp>
#include <orrery/world/gui/module.hpp>
#include <orrery/world/particles/module.hpp>
#include <orrery/world/player/player_data.hpp>
#include <orrery/world/pose/module.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <orrery/world/sprites/sprite.hpp>
#include <orrery/world/sprites/tile_map.hpp>
#include <orrery/world/terrain/module.hpp>
#include <orrery/world/visual/cameras_2d.hpp>
#include <orrery/world/visual/components.hpp>
#include <orrery/world/visual/cutting.hpp>
#include <orrery/world/visual/effects.hpp>
#include <orrery/world/visual/extract.hpp>
#include <orrery/world/visual/probes.hpp>

namespace orrery {

void Extract::advance(World& world) {
  ticks.commit(snapshot_visuals(world));
}

void Extract::reset(World& world) {
  ticks.prime(snapshot_visuals(world));
}

const Affine& Extract::blend_start(Entity entity, const WorldTransform& now) const {
  const WorldTransform* before = ticks.previous().get<WorldTransform>(entity);
  return before != nullptr ? orrery::blend_start(*before, now) : now.matrix;
}

Affine Extract::blended(Entity entity, const WorldTransform& now) const {
  const Affine& start = blend_start(entity, now);
  return start == now.matrix ? start : lerp(start, now.matrix, fraction);
}

Snapshot snapshot_visuals(World& world) {
  // Identity is for warnings, which name entities. Hierarchy is for Parallax and Cuttable.
  std::vector types{&type_of<WorldTransform>(), &type_of<MeshRenderer>(),  &type_of<Camera>(),
                    &type_of<Viewport>(),       &type_of<RenderTexture>(), &type_of<Sun>(),
                    &type_of<PointLight>(),     &type_of<SpotLight>(),     &type_of<Environment>(),
                    &type_of<PostProcess>(),    &type_of<Text>(),          &type_of<Line>(),
                    &type_of<Sprite>(),         &type_of<TileMap>(),       &type_of<Parallax>(),
                    &type_of<Hierarchy>(),      &type_of<PixelPerfect>(),  &type_of<CameraLimits>(),
                    &type_of<Identity>(),       &type_of<Settings>(),      &type_of<UiState>()};
  types.insert(types.end(),
               {&type_of<ReflectionProbe>(), &type_of<IrradianceVolume>(),
                &type_of<VolumetricFog>(), &type_of<Decal>(), &type_of<Cutter>(),
                &type_of<Cuttable>(), &type_of<ScreenReflections>(), &type_of<Rendering>()});
  types.append_range(widget_types());
  types.append_range(pose_view_types());
  types.append_range(particle_view_types());
  types.append_range(terrain_view_types());
  return world.snapshot_of(types);
}

}  // namespace orrery
