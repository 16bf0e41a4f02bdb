#pragma once

#include <orrery/host/training/batch.hpp>
#include <orrery/host/training/detail/episode.hpp>

namespace orrery {
namespace training {

/// All that it takes to play an episode again.
struct Record {
  static constexpr std::size_t most_numbers = std::size_t{1} << 20;

  std::uint64_t seed = 0;
  Value options;  ///< Null if there has been no such episode.
  std::vector<float> actions;
  bool cut = false;  ///< Whether it outgrew the limit.
};

/// It has a cache line to itself, since its neighbours may be another thread's.
struct alignas(64) Slot {
  enum class Phase : std::uint8_t { unused, playing, ended, broken };

  std::unique_ptr<World> world;
  Phase phase = Phase::unused;  ///< A broken one failed to start, and has yet to say it has ended.
  bool changed = false;         ///< Whether the call under way owes it images.
  Record record;
  Record previous;
  Value options;
  std::unique_ptr<Error> failure;
  std::vector<std::unique_ptr<Outlook>> outlooks;  ///< Under fog, for each agent...
  std::vector<World*> seen;                        ///< ...with the world that it gave.
};

}  // namespace training

struct EnvironmentBatch::State {
  [[nodiscard]] const training::Task& task() const { return *course.task; }
  [[nodiscard]] std::size_t numbers_a_world() const { return played.size() * task().action_width; }
  [[nodiscard]] Result<> check_index(std::size_t index) const;
  [[nodiscard]] Result<> check_step(std::size_t index, std::span<const float> actions,
                                    bool restarts) const;

  // Each of these is for any thread, and leaves a failure in the slot.
  void reset_one(std::size_t index, std::optional<std::uint64_t> seed, const Value& options);
  void step_one(std::size_t index, std::span<const float> actions);

  Result<> sense_world(std::size_t index, bool first);
  void fail_world(std::size_t index, Error error);
  /// Runs `work` for each number below `count` on the scheduler, and then draws. With
  /// `is_each_world`, the numbers are those of worlds that have begun.
  Result<> run(std::size_t count, bool is_each_world, FunctionRef<void(std::size_t)> work);

  Session& session;
  Screen& screen;
  training::Course course;
  std::vector<std::size_t> played;
  Readings readings;
  std::vector<training::Slot> slots;
  std::vector<std::pair<std::size_t, Error>> failures;
  std::atomic<std::size_t> worlds_begun = 0;
  std::atomic<bool> has_failures = false;  ///< In the call under way.
  bool backwards = false;  ///< Whether the last run went from the last world to the first.
};

}  // namespace orrery
