#pragma once

#include <orrery/view/ui/detail/look.hpp>
#include <orrery/view/ui/drawing.hpp>
#include <orrery/world/gui/controls.hpp>
#include <orrery/world/gui/semantics.hpp>

#include <variant>

namespace orrery::ui {

/// A widget's components, as they were last seen.
struct Facts {
  UiWidget box;
  UiRole role = UiRole::group;
  std::variant<std::monostate, UiLabel, UiImage, UiButton, UiToggle, UiSlider, UiProgress,
               UiTextField, UiDropDown, UiList>
      content;
  std::optional<UiCanvas> canvas;
  std::optional<UiFlex> flex;
  std::optional<UiPanel> panel;
  UiMenu menu;
  UiTheme theme;
  bool scrolls = false;
  bool modal = false;

  bool operator==(const Facts&) const = default;
};

/// What layout keeps of a widget, in its canvas's pixels. A change clears it for the widget and its
/// ancestors, and for no other.
struct Measures {
  bool known = false;
  float least_width = 0;
  float best_width = 0;
  bool yields = false;  ///< It may be given less than its height, since something in it scrolls.
  float asked_width = -1;
  float height = 0;  ///< At that width.
  bool arranged = false;
  std::shared_ptr<const ShapedText> caption;
};

struct Node {
  Entity entity;
  Node* parent = nullptr;
  std::vector<Node*> children;
  std::uint64_t seen_in = 0;
  Facts facts;
  Look look;
  bool shown = false;  ///< These two count its ancestors too.
  bool enabled = true;

  // From layout. A position is from the parent's corner, so what moves need not be laid out again.
  Measures measures;
  Vec2 position;
  Vec2 size;
  Vec2 scroll_range;

  // From placement, in the pixels of its sheet.
  Area area;
  Area clip;
  float scale = 1;
  float opacity = 1;
  std::uint32_t sheet = 0;

  // The view's own. Each of the fractions follows a state, at the pace of the widget's transition.
  Vec2 scroll;
  std::int32_t revealed = -1;  ///< The item that a list last scrolled to.
  float presence = 0;
  float hover = 0;
  float press = 0;
  float focus = 0;
  float on = 0;

  template <class Content>
  [[nodiscard]] const Content* as() const {
    return std::get_if<Content>(&facts.content);
  }
  /// One that is on its way out keeps its room.
  [[nodiscard]] bool takes_room() const { return facts.box.visible || presence > 0; }
  [[nodiscard]] bool scrolls() const { return facts.scrolls || facts.role == UiRole::list; }
  [[nodiscard]] Area inner() const { return area.inset(look.padding, scale); }
  [[nodiscard]] float em() const { return look.font_size * scale; }

  [[nodiscard]] bool is_within(const Node& other) const {
    return this == &other || (parent != nullptr && parent->is_within(other));
  }

  void forget_layout() {
    measures = {};
    for (Node* above = parent; above != nullptr; above = above->parent) {
      above->measures = {.caption = above->measures.caption};
    }
  }
};

}  // namespace orrery::ui
