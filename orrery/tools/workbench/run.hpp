#pragma once

#include <orrery/host/runtime/game_process.hpp>
#include <orrery/tools/workbench/worker.hpp>

#include <map>
#include <set>

namespace orrery::editor {

using Reply = std::function<void(const Result<Value>&)>;

/// One press of Play. It outlasts its game, for what may still be taken from that.
class Run {
 public:
  Run(const Project& project, Document start, const GameOptions& options);

  /// Null once it has ended.
  [[nodiscard]] GameProcess* game() const { return game_.get(); }
  [[nodiscard]] PlayMode mode() const { return mode_; }
  /// Whether it is one of several players' games, and so cannot pause, step or go back.
  [[nodiscard]] bool networked() const { return net_.role != NetRole::none; }
  [[nodiscard]] std::uint32_t player() const { return std::max(net_.seat, 1U); }
  [[nodiscard]] const GameStatus& status() const { return status_; }
  [[nodiscard]] const Document& start() const { return start_; }
  /// The last that was heard of its world.
  [[nodiscard]] const Snapshot& world() const { return world_; }
  /// Nothing unless it has ended by itself.
  [[nodiscard]] const std::optional<GameEnding>& ending() const { return ending_; }

  /// `done` is called by a later follow(), with `game_ended` if there will be no answer.
  void send(std::string_view method, Value params, Reply done);
  /// Pauses there. Of ticks that are asked for faster than it can go, it skips all but the last.
  void scrub_to(std::uint64_t tick);
  /// Where a scrub is heading, or else where the game is.
  [[nodiscard]] std::uint64_t tick() const { return wanted_tick_.value_or(status_.tick); }
  [[nodiscard]] bool busy() const { return !waiting_.empty(); }
  /// How many commands it has been sent.
  [[nodiscard]] std::uint64_t sent() const { return sent_; }

  struct News {
    bool world = false;
    bool status = false;
    std::vector<Value> log;
    /// To call once the new world is shown.
    std::vector<std::function<void()>> replies;
  };
  News follow();
  /// The game ends on `reaper`, since that may take a moment.
  void stop(Worker& reaper);

  /// The ids of the entities that were edited by hand, each with "", "Transform" or
  /// "Transform.position".
  std::set<std::pair<std::string, std::string>> touched;
  /// What the game has said that it would not run, because the project is not trusted.
  std::string distrust;

 private:
  void send_rewind();

  PlayMode mode_;
  NetOptions net_;
  Document start_;
  Snapshot world_;
  std::unique_ptr<GameProcess> game_;
  GameStatus status_;
  std::optional<GameEnding> ending_;
  std::map<std::uint64_t, Reply> waiting_;
  std::optional<std::uint64_t> wanted_tick_;
  std::uint64_t sent_ = 0;
};

}  // namespace orrery::editor
