#pragma once

#include <orrery/sim/modelling/shape.hpp>
#include <orrery/tools/workbench/gizmo.hpp>
#include <orrery/world/overlay/overlay.hpp>
#include <orrery/world/polygons/selection.hpp>

namespace orrery::editor {

/// Which vertices, edges or faces of the selected Shape are chosen. The Modelling panel and the
/// viewport share one. It changes no world: it only says what a command should be given.
class ShapeEditing {
 public:
  /// Takes up the entity's Shape as it now is. What is chosen stays, if the mesh still has it.
  void follow(const WorldView& world, Entity entity);

  /// Nothing while the pointer chooses whole entities.
  [[nodiscard]] std::optional<polygons::Element> mode() const { return mode_; }
  void set_mode(std::optional<polygons::Element> mode);

  /// Null unless it has a Shape.
  [[nodiscard]] Entity entity() const { return entity_; }
  [[nodiscard]] bool active() const { return entity_ && mode_; }
  [[nodiscard]] bool has_chosen() const { return active() && chosen_.size() > 0; }
  /// Before its modifiers.
  [[nodiscard]] const polygons::PolygonMesh& mesh() const { return mesh_; }
  [[nodiscard]] const polygons::Selection& chosen() const { return chosen_; }
  /// Counts the changes to all of the above.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

  /// It goes to the mode of these elements, unless it is choosing entities.
  void choose(polygons::Selection selection);
  /// What a command's reply has selected.
  void choose_from(const Value& reply);
  /// With `adds`, a second click takes an element away again. False if there is none at the pixel.
  bool click(const ViewCamera& camera, Vec2 pixel, bool adds);
  /// What is wholly in a rectangle, hidden or not.
  void enclose(const ViewCamera& camera, Vec2 low, Vec2 high, bool adds);
  /// The one element there that the mesh itself does not hide, or none.
  [[nodiscard]] polygons::Selection element_at(const ViewCamera& camera, Vec2 pixel) const;

  /// In the world.
  [[nodiscard]] Vec3 place_of(polygons::Index vertex) const;
  /// Whether each vertex is seen; in a large mesh, whether one of its faces is turned to the
  /// camera.
  [[nodiscard]] std::vector<bool> facing(const ViewCamera& camera) const;
  /// Its edges: plain where they are seen, and faint where they are hidden.
  [[nodiscard]] std::vector<Overlay::Line> wires(const ViewCamera& camera) const;
  [[nodiscard]] std::optional<Vec2> pixel_of(const ViewCamera& camera, Vec3 in_shape) const {
    return camera.project(place_.point(in_shape));
  }

  [[nodiscard]] std::optional<Gizmo> gizmo(Tool tool, bool local) const;
  /// Remembers how the mesh stands, for the next two.
  void start_drag();
  /// The commands that move what is chosen from there, by a map of the world.
  [[nodiscard]] std::vector<Value> drag_commands(Tool tool, const Affine& map) const;
  [[nodiscard]] Value restore_command() const;

 private:
  /// The nearest face that a ray meets, and how far along it.
  [[nodiscard]] std::optional<std::pair<float, polygons::Index>> cast(const Ray& ray) const;
  [[nodiscard]] bool is_seen(const ViewCamera& camera, Vec3 point) const;

  std::optional<polygons::Element> mode_;
  Entity entity_;
  Shape shape_;
  Affine place_;
  polygons::PolygonMesh mesh_;
  std::vector<polygons::Edge> edges_;
  polygons::Selection chosen_;
  std::uint64_t revision_ = 0;
  Shape before_drag_;
  Vec3 pivot_;
};

/// The edges of a Shape that is not drawn, such as a boolean's operand, and of this one's operands.
void draw_hidden_shapes(const WorldView& world, Entity entity, Overlay& overlay);

/// A line or two on an entity's Shape after its modifiers: its size, and its first fault.
std::string describe_shape(const WorldView& world, Entity entity);

}  // namespace orrery::editor
