#include <orrery/world/visual/cutting.hpp>

namespace orrery {

void describe(Describer<CutterShape>& type) {
  type.name("CutterShape", "Each fills its size. A cylinder stands along Y.");
  type.values({"box", "sphere", "cylinder"});
}

void describe(Describer<Cutter>& type) {
  type.name("Cutter", "Carves Cuttable meshes in the picture. Their colliders stay whole.");
  type.field("shape", &Cutter::shape, "Around the entity's origin.");
  type.field("size", &Cutter::size, "From side to side.").unit("m").above(0);
  type.field("groups", &Cutter::groups, "Those that it cuts. With none, it cuts every group.");
  type.field("opaque", &Cutter::opaque, "Whether it cuts opaque meshes.");
  type.field("transparent", &Cutter::transparent, "Whether it cuts blended meshes and glass.");
  type.field("shadows", &Cutter::shadows, "Whether light passes through what it cuts away.");
}

void describe(Describer<Cuttable>& type) {
  type.name("Cuttable", "Cutters carve this entity's mesh, and those below it.");
  type.field("group", &Cuttable::group, "A name for Cutter.groups.");
  type.field("capped", &Cuttable::capped, "Whether a closed mesh looks solid where it is cut.");
  type.field("cap_color", &Cuttable::cap_color, "Alpha counts for transparent meshes.").range(0, 1);
  type.field("cap_emissive", &Cuttable::cap_emissive, "The light that a cut face gives off.")
      .at_least(0);
  type.field("cap_roughness", &Cuttable::cap_roughness, "Of a cut face.").range(0, 1);
}

}  // namespace orrery
