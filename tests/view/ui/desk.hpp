#pragma once

#include <orrery/sim/input/input.hpp>
#include <orrery/view/ui/interface.hpp>
#include <orrery/world/gui/module.hpp>
#include <orrery/world/player/player_data.hpp>
#include <tests/support/game.hpp>

namespace orrery::test {

/// A world with an interface on a picture of 1280 by 720, and a player at it. There is no GPU.
class Desk : public Game {
 protected:
  Desk() : Game({register_player_data, register_gui, register_input}) {}

  Entity add(std::string_view name, std::string_view parent, std::string_view components);
  /// Runs what the interface has asked for, and then a tick and a frame.
  void frame(double seconds = 1.0 / 60);
  /// The UiEvents since the last call, such as "click Play, change Volume 0.5".
  std::string deeds();

  /// Its row of the tree, or null if it is not shown.
  Value row(std::string_view name);
  /// "x y width height".
  std::string box(std::string_view name);
  Vec2 point_in(std::string_view name, Vec2 part = {0.5F, 0.5F});
  std::string focused();

  // Each of these gives whether the game got the event.
  bool send(std::string_view control, float value, std::uint64_t device = 0);
  bool touch(std::uint64_t finger, float value, Vec2 pixel, bool cancelled = false);
  bool move(Vec2 pixel);
  /// A press and a release, which must both go the same way, and then a frame.
  bool tap(std::string_view control);
  bool click(Vec2 pixel, std::string_view button = "mouse:left");

  ui::Viewing viewing{{1280, 720}};
  Extract extract;
  std::vector<std::string> warnings;
  ui::Interface interface{
      Log([this](const LogRecord& record) { warnings.push_back(format_log_text(record)); })};

 private:
  std::string deeds_;
};

}  // namespace orrery::test
