#pragma once

#include <orrery/base/log/log.hpp>
#include <orrery/view/ui/drawing.hpp>
#include <orrery/world/devices/controls.hpp>
#include <orrery/world/devices/text_event.hpp>
#include <orrery/world/visual/cameras.hpp>
#include <orrery/world/visual/extract.hpp>

namespace orrery::ui {

/// The picture that an interface is laid out for.
struct Viewing {
  Vec2 size;  ///< In pixels.
  /// For canvases in the world.
  Affine eye;
  Camera camera;
};

/// A command of the group `ui`, for the world that is shown.
struct Request {
  std::string_view method;
  Value params;
};

/// A world's widgets as a player meets them. It keeps their layout from frame to frame, with all
/// that belongs to the view: hover, focus, presses, scrolling, a caret, an open list. It reads
/// snapshots, and reaches a world only by requests. One thread uses it at a time.
class Interface {
 public:
  /// What is wrong with a font or an image goes to `log`, once.
  explicit Interface(Log log);
  ~Interface();

  /// Follows the extract's current tick, and lets `seconds` pass. What has not changed is not laid
  /// out again.
  void update(const Extract& extract, const Viewing& viewing, double seconds);
  /// Likewise with every transition at its end, and no memory of any player.
  void settle(const Extract& extract, const Viewing& viewing);

  /// The same one for as long as nothing changes. Null if there are no widgets.
  std::shared_ptr<const Drawing> drawing();
  /// The widgets that are shown, each before its children, as ui.tree gives them.
  [[nodiscard]] Value tree() const;
  /// Of those on the screen, from the back to the front.
  [[nodiscard]] std::vector<WidgetArea> areas() const;

  /// Whether the game may have the event. A stick that the interface uses is first set to rest.
  bool offer(DeviceEvent& event);
  void offer(const TextEvent& event);
  /// Drops every press without its effect, as when the window loses the focus.
  void cancel();

  /// What the player has done since the last call, in order.
  std::vector<Request> take_requests();
  /// What the player has copied or cut since the last call.
  std::optional<std::string> take_copied();

  struct Wants {
    bool pointer = false;
    bool keyboard = false;
    bool modal = false;
    Entity focus;
    std::optional<Area> caret;  ///< While text is being edited.
  };
  [[nodiscard]] Wants wants() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace orrery::ui
