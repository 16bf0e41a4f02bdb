#pragma once

#include <orrery/view/ui/detail/media.hpp>
#include <orrery/view/ui/detail/tree.hpp>
#include <orrery/view/ui/interface.hpp>

namespace orrery::ui {

/// Where a canvas is, for one frame. A modal has a surface of its own, in front of all the others.
struct Surface {
  Node* top = nullptr;  ///< The canvas's root, or the modal.
  Entity stands_at;     ///< As in Sheet.
  bool billboard = false;
  Area bounds;      ///< In its own pixels.
  float scale = 1;  ///< Its own pixels for one of the canvas's.
  float metres_per_pixel = 1;
  std::vector<Node*> nodes;  ///< From the back to the front.
};

/// Lays out the trees, and works out where on its surface each widget is, with scrolling,
/// transitions and clipping.
class Placement {
 public:
  /// Whether a canvas in the world has come so near, or gone so far, that it needs other pixels.
  bool watch(const Extract& extract, const Viewing& viewing);
  void place(const Tree& tree, Media& media);

  [[nodiscard]] std::span<const Surface> surfaces() const { return surfaces_; }
  /// The modal in front that is shown, or null.
  [[nodiscard]] Node* modal() const { return modal_; }

  /// Where a pixel of the picture is on a surface. Nothing if that is seen edge on, or is behind.
  [[nodiscard]] std::optional<Vec2> on_surface(std::uint32_t surface, Vec2 pixel) const;
  /// The foremost widget at a pixel of the picture, of those that `takes` accepts.
  [[nodiscard]] Node* find_at(Vec2 pixel, FunctionRef<bool(const Node&)> takes) const;

 private:
  struct Inherited {
    Vec2 origin;
    float scale = 1;
    float opacity = 1;
    Area clip;
  };

  [[nodiscard]] Surface surface_for(Node& top) const;
  [[nodiscard]] Affine pose_of(Entity entity, bool billboard) const;
  void add_surface(Node& top, Media& media);
  void place_node(Node& node, const Inherited& above);

  Extract extract_;
  Viewing viewing_;
  std::vector<Surface> surfaces_;
  std::vector<Node*> modals_;
  Node* modal_ = nullptr;
};

}  // namespace orrery::ui
