#include <orrery/world/visual/effects.hpp>

namespace orrery {

void describe(Describer<VolumetricFog>& type) {
  using F = VolumetricFog;
  type.name("VolumetricFog", "Air that lights shine through, and shadows fall in. Several add up.");
  type.field("density", &F::density, "0.1 leaves half of a thing at 7 m.")
      .unit("1/m")
      .range(0, 100);
  type.field("color", &F::color, "The part of the light that it scatters; the rest is lost.")
      .range(0, 1);
  type.field("anisotropy", &F::anisotropy,
             "Above 0 it is brightest towards a light, and at 0 alike from every side.")
      .range(-0.9, 0.9);
  type.field("size", &F::size, "Of a box around the entity; null for everywhere.")
      .unit("m")
      .above(0);
  type.field("fade", &F::fade, "How far inside the box it has its whole density.")
      .unit("m")
      .above(0);
  type.field("height_falloff", &F::height_falloff,
             "Above the entity it thins: 0.1 leaves half at 7 m.")
      .unit("1/m")
      .at_least(0);
  type.field("distance", &F::distance,
             "How far from the camera there is fog. The greatest counts, and less is sharper.")
      .unit("m")
      .range(1, 10000);
}

void describe(Describer<Decal>& type) {
  type.name("Decal", "Paints the rigid meshes and the terrain in a box, along the entity's -Z.");
  type.field("texture", &Decal::texture, "Its alpha says where. Without one, the whole box is.")
      .asset(AssetKind::picture);
  type.field("normal_texture", &Decal::normal_texture, "In tangent space, with +Y up.")
      .asset(AssetKind::picture);
  type.field("color", &Decal::color, "Multiplies the texture. Alpha fades it.").range(0, 1);
  type.field("emissive", &Decal::emissive, "The light that it gives off, times the texture.")
      .at_least(0);
  type.field("metallic", &Decal::metallic, "Null leaves the surface's own.").range(0, 1);
  type.field("roughness", &Decal::roughness, "Null leaves the surface's own.").range(0, 1);
  type.field("size", &Decal::size, "Of the box: the picture's width and height, and a depth.")
      .unit("m")
      .above(0);
  type.field("angle", &Decal::angle, "Surfaces that are turned further from it are left alone.")
      .unit("rad")
      .range(0.05, 3.15);
  type.field("order", &Decal::order, "Higher ones go over lower ones.");
}

void describe(Describer<RenderPath>& type) {
  type.name("RenderPath", "Whether opaque meshes are lit as they are drawn, or all at once after.");
  type.values({"forward", "deferred"});
}

void describe(Describer<Rendering>& type) {
  type.name("Rendering", "Choices that change what a picture costs. A scene uses one.");
  type.field("path", &Rendering::path, "Both give the same picture, but deferred has no MSAA.");
  type.field("scale", &Rendering::scale,
             "Below 1, the scene is drawn at that part of the width and height, and upscaled.")
      .range(smallest_render_scale, 1);
  type.field("meshlets", &Rendering::meshlets, "Whether dense meshes are culled piece by piece.");
}

}  // namespace orrery
