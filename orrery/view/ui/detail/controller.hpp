#pragma once

#include <orrery/view/ui/detail/line_editor.hpp>
#include <orrery/view/ui/detail/parts.hpp>
#include <orrery/view/ui/detail/placement.hpp>

// What a player is doing with the widgets. It rests on three rules:
//
// - Whoever gets a press gets all that follows it, up to its release. So the game never sees half
//   of a click, and a drag is not stolen by what it passes over.
// - A press only arms a control. The release of that same pointer or key fires it, and anything
//   that comes between, such as the control going, disarms it.
// - Widgets are remembered by entity, never by node, since any may be gone after an update.

namespace orrery::ui {

/// A drop-down's open list, or a context menu.
struct Popup {
  Entity owner;
  bool is_menu = false;
  Vec2 corner;  ///< Of a menu, on its owner's surface.
  std::int32_t highlighted = -1;
  float scroll = 0;

  // As last laid out.
  SharedArray<SharedString> items;
  Look look;
  Area area;
  Rows rows;
};

/// A text field's line, as it is shown.
struct FieldView {
  std::shared_ptr<const ShapedText> shaped;
  float left = 0;  ///< Where the line starts, on its surface.
  std::uint32_t caret = 0;
  std::uint32_t from = 0;  ///< Of the selection, or of what is being composed.
  std::uint32_t to = 0;
  bool composes = false;
};

class Controller {
 public:
  Controller(const Tree& tree, const Placement& placement, Media& media)
      : tree_(tree), placement_(placement), media_(media) {}

  /// After each placement: lets go of what has gone, and gives the focus to what has come.
  void follow();
  /// In a frame with no placement. A canvas in the world may still have moved under the mouse.
  void keep_up();
  /// Repeats a held key, and counts towards a tooltip and the caret's blink.
  void pass_time(double seconds);
  void set_picture(Vec2 size) { picture_ = size; }

  bool offer(DeviceEvent& event);
  void offer(const TextEvent& event);
  void cancel();
  /// As if no player had ever come, but for the focus.
  void forget(Entity focused);

  [[nodiscard]] bool is_hovered(const Node& node) const;
  [[nodiscard]] bool is_pressed(const Node& node) const;
  [[nodiscard]] bool wants_pointer() const;
  /// Of a list under the mouse, or -1.
  [[nodiscard]] std::int32_t hovered_row(const Node& list) const;
  /// The widget whose tooltip is due, or null.
  [[nodiscard]] const Node* tooltip() const;
  [[nodiscard]] bool shows_caret() const;
  [[nodiscard]] Node* edited() const;
  [[nodiscard]] FieldView view_of(const Node& field) const;

  Entity focus;
  std::optional<Popup> popup;
  std::vector<Request> requests;
  std::optional<std::string> copied;
  bool moved = false;    ///< Something has scrolled, so widgets must be placed again.
  bool changed = false;  ///< Something looks different.

 private:
  enum class Intent : std::uint8_t {
    none,
    left,
    right,
    up,
    down,
    next,
    accept,
    back,
    menu,
    home,
    end,
    page_up,
    page_down,
    erase_back,
    erase_forward,
  };

  /// A mouse button or a finger, from its press to its release.
  struct Grip {
    enum class Kind : std::uint8_t { game, nothing, control, popup, scroll_bar, scrolling, menu };

    Kind kind = Kind::nothing;
    Entity widget;
    std::int32_t item = -1;  ///< The row that it armed, or a scroll bar's axis.
    Vec2 start;              ///< In the picture.
    Vec2 now;
  };
  using Source = std::pair<std::string_view, std::uint64_t>;  ///< A control, and its device.

  // controller.cpp
  [[nodiscard]] Node* usable(Entity entity) const;
  [[nodiscard]] bool is_usable(const Node& node) const;
  [[nodiscard]] Value value_of(const Node& node) const;
  void request_value(const Node& node, const Value& value);
  void fire(Node& node);
  void fire_item(const Node& node, std::string_view kind, std::int32_t item);
  void open_popup(const Node& owner, std::optional<Vec2> menu_at);
  void lay_out_popup();
  void choose_in_popup(std::int32_t item);

  // focus.cpp
  void follow_focus();
  void set_focus(Entity entity);
  void reveal(Node& node);
  [[nodiscard]] std::vector<Node*> focusable() const;
  bool move_focus(int way);
  void move_focus(Vec2 direction);

  // pointer.cpp
  bool offer_pointer(const DeviceEvent& event);
  bool offer_wheel(int axis, float notches);
  [[nodiscard]] Node* under(Vec2 pixel) const;
  [[nodiscard]] Vec2 point_on(const Node& node, Vec2 pixel) const;
  [[nodiscard]] std::optional<Vec2> point_on_popup(Vec2 pixel) const;
  [[nodiscard]] std::optional<Grip> grip_scroll_bar(Node& from, Vec2 pixel);
  Grip take_grip(std::string_view control, Vec2 pixel);
  void drag(Grip& grip, Vec2 pixel, bool is_finger);
  void release(const Grip& grip);
  void follow_mouse();

  // keys.cpp
  [[nodiscard]] static Intent intent_of(std::string_view control);
  [[nodiscard]] bool is_held(std::string_view left, std::string_view right) const;
  bool offer_key(const DeviceEvent& event);
  bool offer_stick(DeviceEvent& event);
  bool act(Intent intent);
  bool go_back();
  void act_in_popup(Intent intent);
  bool act_in_control(Node& node, Intent intent);
  void start_repeating(const Source& source, Intent intent);

  // editing.cpp
  void follow_field();
  bool act_in_field(Intent intent);
  void point_in_field(const Node& field, Vec2 point, bool selects);
  void after_edit();

  const Tree& tree_;
  const Placement& placement_;
  Media& media_;
  Vec2 picture_;
  double time_ = 0;

  std::optional<Vec2> mouse_;
  Entity hovered_;
  Entity rested_on_;  ///< By the mouse or the focus, whichever moved last.
  double rested_since_ = 0;
  std::map<Source, Grip> grips_;
  double last_click_ = -1;

  std::set<Source> held_;
  std::set<Source> taken_;  ///< The keys and buttons whose presses the game did not get.
  std::optional<std::pair<Source, Entity>> armed_;
  std::map<Source, Intent> sticks_;
  Source repeats_;
  Intent repeated_ = Intent::none;
  double next_repeat_ = 0;

  /// Each modal that is open, from the back, with the focus that it took.
  std::vector<std::pair<Entity, Entity>> modals_;
  std::set<Entity> autofocused_;
  std::optional<std::uint32_t> times_asked_;

  LineEditor editor_;
  float field_scroll_ = 0;
  double edited_at_ = 0;
};

}  // namespace orrery::ui
