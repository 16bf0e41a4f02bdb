#include <orrery/world/visual/probes.hpp>

namespace orrery {

void describe(Describer<ScreenReflections>& type) {
  using S = ScreenReflections;
  type.name("ScreenReflections", "Smooth meshes mirror what is in the picture. A scene uses one.");
  type.field("distance", &S::distance, "How far a mirrored ray is followed.").unit("m").above(0);
  type.field("roughness", &S::roughness, "Rougher surfaces mirror only probes and the sky.")
      .range(0.1, 1);
  type.field("thickness", &S::thickness, "How deep each thing in the picture is taken to be.")
      .unit("m")
      .above(0);
}

void describe(Describer<ReflectionProbe>& type) {
  using P = ReflectionProbe;
  type.name("ReflectionProbe",
            "Surfaces in a box around the entity mirror what is seen from its middle.");
  type.field("size", &P::size, "Of the box. Reflections line up where it fits a room's walls.")
      .unit("m")
      .above(0);
  type.field("fade", &P::fade, "How far outside the box it fades away.").unit("m").above(0);
  type.field("live", &P::live,
             "Whether it follows changes to the scene. Otherwise it looks again only if it moves.");
}

void describe(Describer<IrradianceVolume>& type) {
  using V = IrradianceVolume;
  type.name("IrradianceVolume",
            "In a box around the entity, light that has bounced takes the place of the sky's.");
  type.field("size", &V::size, "Of the box. Indoors, end it at the walls or inside them.")
      .unit("m")
      .above(0);
  type.field("spacing", &V::spacing, "Between probes. It is widened if there would be over 4,096.")
      .unit("m")
      .at_least(0.05);
  type.field("intensity", &V::intensity, "Multiplies the light that surfaces get from it.")
      .at_least(0);
}

}  // namespace orrery
