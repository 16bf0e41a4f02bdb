#include <orrery/world/assets/assets.hpp>
#include <orrery/world/commands/registry.hpp>
#include <orrery/world/ecs/world.hpp>
#include <orrery/world/particles/module.hpp>
#include <orrery/world/pose/module.hpp>
#include <orrery/world/scene/transform.hpp>
#include <orrery/world/sprites/module.hpp>
#include <orrery/world/terrain/module.hpp>
#include <orrery/world/visual/cameras_2d.hpp>
#include <orrery/world/visual/components.hpp>
#include <orrery/world/visual/cutting.hpp>
#include <orrery/world/visual/effects.hpp>
#include <orrery/world/visual/material.hpp>
#include <orrery/world/visual/probes.hpp>

namespace orrery {

namespace {

Result<> check_material(World& world, Entity entity, const void* old) {
  const AssetRef material = world.get<MeshRenderer>(entity)->material;
  const AssetRef before =
      old != nullptr ? static_cast<const MeshRenderer*>(old)->material : AssetRef();
  if (material.path.empty() || material == before) {
    return {};
  }
  const Result<> checked = world.services().get<Assets>().check_once(material.path.view(), [&] {
    return load_material(world.services().get<Assets>(), material.path.view())
        .transform([](const auto&) {});
  });
  if (!checked) {
    // A script may catch the error and carry on.
    world.edit<MeshRenderer>(entity)->material = before;
    return fail(checked.error()).within("MeshRenderer.material");
  }
  return {};
}

}  // namespace

void describe(Describer<MeshRenderer>& type) {
  type.name("MeshRenderer", "Draws a mesh where the entity is.");
  type.field(
          "mesh", &MeshRenderer::mesh,
          "A built-in mesh such as 'builtin:cube', or one of a model such as 'assets/ship.glb#2'.")
      .asset(AssetKind::mesh);
  type.field("material", &MeshRenderer::material,
             "A .material file, in place of the mesh's own. The fields below override either.");
  type.field("color", &MeshRenderer::color,
             "Multiplies the material's colour. Alpha below 1 makes the mesh see-through.")
      .at_least(0);
  type.field("metallic", &MeshRenderer::metallic,
             "0 for paint or stone, 1 for bare metal; null for the material's own.")
      .range(0, 1);
  type.field("roughness", &MeshRenderer::roughness,
             "0 for a mirror, 1 for matt; null for the material's own.")
      .range(0, 1);
  type.field("emissive", &MeshRenderer::emissive,
             "Red, green and blue that the surface gives off. It lights others only in an "
             "IrradianceVolume.")
      .at_least(0);
  type.field("visible", &MeshRenderer::visible, "If false, there is neither mesh nor shadow.");
  type.field("casts_shadow", &MeshRenderer::casts_shadow, "Whether it blocks light.");
}

void describe(Describer<Align>& type) {
  type.name("Align", "Which part of each line is at the anchor.");
  type.values({"left", "center", "right"});
}

void describe(Describer<VerticalAlign>& type) {
  type.name("VerticalAlign", "Which part of a block of lines is at the anchor.");
  type.values({"top", "middle", "bottom"});
}

void describe(Describer<Text>& type) {
  type.name("Text", "Plain text on the screen. Its pixels are those of a picture 720 high.");
  type.field("text", &Text::text, "UTF-8, with a line feed between lines.");
  type.field("anchor", &Text::anchor,
             "A place on the screen, from [0, 0] at the top left to [1, 1].")
      .range(0, 1);
  type.field("offset", &Text::offset, "From the anchor, to the right and down.").unit("px");
  type.field("size", &Text::size, "The height of the font.").unit("px").range(1, 400);
  type.field("color", &Text::color, "Alpha fades it.").range(0, 1);
  type.field("align", &Text::align, "Which part of each line is at the anchor.");
  type.field("vertical_align", &Text::vertical_align, "Which part of the block is at the anchor.");
  type.field("shadow", &Text::shadow, "A soft halo that makes it readable on any picture.");
}

void describe(Describer<Line>& type) {
  type.name("Line", "A thin, unlit line, for debugging. Meshes hide it.");
  type.field("from", &Line::from, "In the entity's space.").unit("m");
  type.field("to", &Line::to, "In the entity's space.").unit("m");
  type.field("color", &Line::color, "Alpha fades it.").range(0, 1);
}

void register_visual(Registry& registry) {
  registry.add_component<MeshRenderer>().needs<Transform>().on_set(check_material);
  registry.add_component<Camera>().needs<Transform>();
  registry.add_component<ActiveCamera>().needs<Camera>();
  registry.add_component<Viewport>().needs<Camera>();
  registry.add_component<RenderTexture>().needs<Camera>();
  registry.add_component<Sun>().needs<Transform>();
  registry.add_component<PointLight>().needs<Transform>();
  registry.add_component<SpotLight>().needs<Transform>();
  registry.add_component<Line>().needs<Transform>();
  registry.add_component<ReflectionProbe>().needs<Transform>();
  registry.add_component<IrradianceVolume>().needs<Transform>();
  registry.add_component<VolumetricFog>().needs<Transform>();
  registry.add_component<Decal>().needs<Transform>();
  registry.add_component<Cutter>().needs<Transform>();
  registry.add_component<Cuttable>();
  registry.add_component<ScreenReflections>();
  registry.add_component<Rendering>();
  registry.add_component<Environment>();
  registry.add_component<PostProcess>();
  registry.add_component<StatsOverlay>();
  registry.add_component<Text>();
  register_cameras_2d(registry);
  register_sprites(registry);
  register_terrain(registry);
  register_particles(registry);
  register_pose(registry);
}

}  // namespace orrery
