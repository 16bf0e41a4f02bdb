#pragma once

#include <orrery/host/replay/divergence.hpp>
#include <orrery/host/session/session.hpp>

namespace orrery {

/// Finds state that is not in the world. Every few ticks it rolls a new world back, with new script
/// machines, plays those ticks again, and compares the two after every system.
class SyncTest {
 public:
  /// For the session's main world.
  explicit SyncTest(Session& session);

  /// Steps the world by one tick, and checks what has gathered when that is due.
  Result<std::optional<Divergence>> step();
  /// Checks the ticks that have not been checked yet.
  std::optional<Divergence> check();

 private:
  struct Checkpoint {
    Stage stage;
    const Wave* wave;
    std::uint64_t hash;
  };

  struct Played {
    std::vector<std::string> commands;
    std::vector<Checkpoint> checkpoints;
    Snapshot after;
  };

  std::optional<Divergence> check_with(bool new_hosts);
  [[nodiscard]] std::optional<Divergence> play_again(World& world, const Played& played) const;

  Session& session_;
  Snapshot start_;
  std::vector<Played> played_;
  std::size_t window_ = 1;
  std::size_t windows_ = 0;
  std::shared_ptr<ScriptHost> scripts_;  ///< Of the last window's second playing.
};

}  // namespace orrery
