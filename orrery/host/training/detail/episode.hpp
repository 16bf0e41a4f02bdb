#pragma once

#include <orrery/host/training/detail/senses.hpp>

// The rules of an episode, for a bare world and for one with a timeline alike. An agent does only
// what a player can, so a replay of an episode needs nothing of this.

namespace orrery {
class Session;
class Timeline;
}  // namespace orrery

namespace orrery::training {

/// A task, and the world that each of its episodes is a fork of.
struct Course {
  /// `environment` is as in BatchOptions. With `alone`, its worlds use no threads.
  static Result<Course> open(const Session& session, std::string_view environment, bool alone);

  /// Makes `world` the start of an episode. `options` has all of the task's.
  Result<> begin(World& world, std::uint64_t seed, const Value& options) const;

  std::shared_ptr<const Task> task;
  Snapshot start;
};

/// As a world has that file.
Result<std::shared_ptr<const Task>> load_task(const Session& session, const WorldView& world,
                                              std::string_view environment);

/// How input and time reach a world.
struct Driver {
  FunctionRef<Result<>(const Action& input, Vec2 value, std::uint32_t player)> give;
  FunctionRef<Result<>()> tick;
};

/// The parameters of input.set.
Value input_parameters(const Action& input, Vec2 value, std::uint32_t player);

/// Refuses what is not a number, and a choice that is not there. `row` is one agent's.
Result<> check_action(const Task& task, std::size_t agent, std::span<const float> row);
/// For a row that has passed that. An empty one lets go of everything.
Result<> give_action(Standpoint& standpoint, std::span<const float> row, const Driver& driver);

/// One world's part of a step.
struct Turn {
  const Task& task;
  std::span<const std::size_t> played;  ///< The agents that have rows.
  std::span<const float> actions;
  Readings& readings;
  std::size_t first_row = 0;
};

/// Gives the actions of the agents whose rows are not yet done, ticks, and writes their rewards and
/// whether they are done.
Result<> take_step(const Turn& turn, World& world, const Driver& driver);
/// Likewise by commands in a timeline's log.
Result<> take_step(const Turn& turn, Timeline& timeline);

}  // namespace orrery::training
