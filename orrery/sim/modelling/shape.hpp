#pragma once

#include <orrery/world/polygons/boolean.hpp>
#include <orrery/world/reflect/describe.hpp>

// shape.cpp documents each field, and docs/modelling.md has the rules.

namespace orrery {

class WorldView;

enum class ShapeKind : std::uint8_t { box, sphere, cylinder, cone, torus, stairs, arch, mesh };
enum class ModifierKind : std::uint8_t { mirror, array, boolean, subdivide };
enum class ShapeAxis : std::uint8_t { x, y, z };

struct ShapeFace {
  SharedArray<std::uint32_t> vertices;
  SharedArray<Vec2> uvs;
  bool smooth = false;

  bool operator==(const ShapeFace&) const = default;
};

struct ShapeModifier {
  ModifierKind kind = ModifierKind::mirror;
  bool enabled = true;
  ShapeAxis axis = ShapeAxis::x;
  Vec3 offset;
  std::uint32_t count = 2;
  float turn = 0;
  polygons::Operation operation = polygons::Operation::subtract;
  Entity operand;
  std::uint32_t levels = 1;
  bool smooth = true;

  bool operator==(const ShapeModifier&) const = default;
};

/// A mesh that is modelled in the scene. Its entity's MeshRenderer and Collider follow it.
struct Shape {
  ShapeKind kind = ShapeKind::box;
  Vec3 size{1, 1, 1};
  std::uint32_t segments = 24;
  std::uint32_t rings = 12;
  std::uint32_t steps = 8;
  float thickness = 0.25F;
  float top = 0;
  bool filled = false;
  SharedArray<Vec3> vertices;
  SharedArray<ShapeFace> faces;
  float smooth_angle = 1;
  SharedArray<ShapeModifier> modifiers;
  bool collides = true;

  bool operator==(const Shape&) const = default;
};

void describe(Describer<ShapeKind>& type);
void describe(Describer<ModifierKind>& type);
void describe(Describer<ShapeAxis>& type);
void describe(Describer<polygons::Operation>& type);
void describe(Describer<ShapeFace>& type);
void describe(Describer<ShapeModifier>& type);
void describe(Describer<Shape>& type);

/// Its mesh before the modifiers: what selections and edits are about.
Result<polygons::PolygonMesh> base_of(const Shape& shape);
/// Makes that this mesh.
void set_base(Shape& shape, const polygons::PolygonMesh& mesh);

/// What an entity shows: its Shape after the modifiers, or else its MeshRenderer's mesh.
Result<polygons::PolygonMesh> polygons_of(const WorldView& world, Entity entity);

}  // namespace orrery
