#pragma once

#include <orrery/world/reflect/describe.hpp>

// Shapes that carve meshes as they are drawn. cutting.cpp documents each field.

namespace orrery {

enum class CutterShape : std::uint8_t { box, sphere, cylinder };

struct Cutter {
  CutterShape shape = CutterShape::box;
  Vec3 size{1, 1, 1};
  SharedArray<SharedString> groups;
  bool opaque = true;
  bool transparent = true;
  bool shadows = true;
};

struct Cuttable {
  SharedString group;
  bool capped = true;
  Color cap_color{0.5F, 0.5F, 0.5F};
  Vec3 cap_emissive;
  float cap_roughness = 0.8F;

  bool operator==(const Cuttable&) const = default;
};

void describe(Describer<CutterShape>& type);
void describe(Describer<Cutter>& type);
void describe(Describer<Cuttable>& type);

}  // namespace orrery
