#pragma once

#include <orrery/sim/gameplay/health.hpp>
#include <orrery/sim/logic/actions.hpp>
#include <tests/support/game.hpp>

namespace orrery::test {

/// A world with gameplay, and a catalogue that has some of everything.
class Arena : public Game {
 public:
  Arena();

  /// With Health, on a team, at a place on the X axis.
  Entity unit(std::string_view name, std::string_view team, float x,
              std::string_view components = "{}");
  Value eval(std::string_view formula, Entity self = {});
  double number(std::string_view formula, Entity self = {}) {
    return eval(formula, self).as_number();
  }
  [[nodiscard]] float points(Entity entity) const { return world.get<Health>(entity)->points; }
  void press(std::string_view action, const char* value = "1");

  /// Steps, and gives the events of one type that became readable.
  template <class Event>
  std::vector<Event> hear(int ticks) {
    std::vector<Event> heard;
    for (int i = 0; i < ticks; ++i) {
      step();
      heard.append_range(world.events<Event>());
    }
    return heard;
  }
};

}  // namespace orrery::test
