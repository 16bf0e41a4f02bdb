#pragma once

#include <orrery/tools/workbench/preferences.hpp>
#include <orrery/tools/workbench/run.hpp>

namespace orrery::editor {

/// What the first player's game is started with. With one player, there is no network.
NetOptions host_options(const SeveralPlayers& settings);

/// The second player and those after it, each in a window of its own. They start once the host has
/// said where it listens.
class Guests {
 public:
  /// `options` are the host's.
  Guests(Project project, GameOptions options, SeveralPlayers settings);

  /// In the order of their numbers, also those that have ended.
  [[nodiscard]] std::span<const std::unique_ptr<Run>> runs() const { return runs_; }
  /// One whose game has not ended.
  [[nodiscard]] Result<Run*> find(std::uint32_t player) const;

  struct News {
    bool status = false;
    std::vector<Value> log;  ///< As log_record_value has them, with "process".
    std::vector<Error> failures;
    /// The host waits for one that has ended, and so will never begin.
    bool in_vain = false;
    std::vector<std::function<void()>> replies;
  };
  News follow(const Run& host, Worker& reaper);
  /// The link and the figures change at once. The rest is for the next run.
  void obey(const SeveralPlayers& settings, Run& host);
  /// Gives the replies that are still owed.
  std::vector<std::function<void()>> stop(Worker& reaper);

 private:
  void start(const Run& host);

  Project project_;
  GameOptions options_;
  SeveralPlayers settings_;
  std::vector<std::unique_ptr<Run>> runs_;
};

}  // namespace orrery::editor
