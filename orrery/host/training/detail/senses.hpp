#pragma once

#include <orrery/host/training/detail/task.hpp>
#include <orrery/sim/fog/fog.hpp>

namespace orrery {
class Screen;
}

namespace orrery::training {

/// Works a task's formulas out for one agent, in a world as it is now.
class Standpoint {
 public:
  Standpoint(const Task& of, World& in, std::size_t as);

  /// After a tick: finds the agent's entity again, if that has gone.
  void refresh();
  logic::Datum value(const Measure& measure) { return measure.formula(context); }
  /// Says what `it`, or `event`, is.
  void set_subject(logic::Datum subject);
  logic::Datum value(const Measure& measure, logic::Datum subject);
  bool holds(const Measure& measure) { return measure.formula.holds(context); }

  const Task& task;
  World& world;
  std::size_t agent;
  logic::Context context;
};

/// What one agent may see of a world.
class Outlook {
 public:
  /// The world itself, unless the task has `fog`. Then it is good until the next call.
  World& of(const Task& task, World& world, std::size_t agent);

 private:
  Veil veil_;
  SharedString team_;  ///< Its entity's, which outlasts that.
};

/// Fails on a formula that gives nothing, which at the start is a misspelt name.
Result<> check_formulas(Standpoint& standpoint);

/// Fills a row's observations, apart from images, and its info and masks.
Result<> sense(Standpoint& standpoint, Readings& readings, std::size_t row);

/// An agent whose images are due.
struct Sitter {
  World* world = nullptr;
  std::size_t agent = 0;
  std::size_t row = 0;
};

/// One whose camera has gone gets zeros.
Result<> draw_images(const Task& task, std::span<const Sitter> sitters, Screen& screen,
                     Scheduler* scheduler, Readings& readings);

}  // namespace orrery::training
