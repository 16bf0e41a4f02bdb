#pragma once

#include <orrery/host/toolkit/toolkit.hpp>
#include <orrery/tools/workbench/debugging.hpp>
#include <orrery/tools/workbench/guests.hpp>
#include <orrery/tools/workbench/preferences.hpp>
#include <orrery/tools/workbench/recovery.hpp>
#include <orrery/tools/workbench/run.hpp>
#include <orrery/tools/workbench/selection.hpp>

#include <chrono>

namespace orrery {
class ControlServer;
class FileWatcher;
}  // namespace orrery

namespace orrery::editor {

struct WorkbenchOptions {
  std::string folder;
  std::string scene;
  bool read_only = false;
  bool safe_mode = false;
  bool serves = true;  ///< Whether agents may join over HTTP.
  std::string program_folder;
  Log log;  ///< Beside the console and the project's logs/.
  EditorLink link;
};

/// What is new, for the panels.
struct Changes {
  bool world = false;
  bool other_scene = false;  ///< The world is of another scene, so its handles mean other things.
  bool scenes = false;       ///< Their list, their state, or what can be undone.
  bool selection = false;
  bool play = false;
  bool files = false;
  bool preferences = false;
  bool debugging = false;  ///< The breakpoints, or where the game has stopped.
  std::vector<Value> log;  ///< As log_record_value has them, with "process".
};

/// The editor without its window. Panels read snapshots from it, which never change under them, and
/// change things only by commands, as any other client of its session does. It is for one thread.
class Workbench {
 public:
  static Result<std::unique_ptr<Workbench>> open(WorkbenchOptions options);
  Workbench(const Workbench&) = delete;
  Workbench& operator=(const Workbench&) = delete;
  ~Workbench();

  void listen(std::function<void(const Changes&)> listener);
  /// Takes up what agents, the game, the disk and background jobs have done. It never waits.
  void poll();
  /// Whether no command is under way.
  [[nodiscard]] bool idle() const;

  [[nodiscard]] Session& session() const { return *session_; }
  [[nodiscard]] const Project& project() const { return session_->project(); }
  /// For pictures. Any thread may use it.
  [[nodiscard]] Screen& screen() const { return *screen_; }
  [[nodiscard]] ScreenOptions screen_options() const;
  [[nodiscard]] const Preferences& preferences() const { return preferences_; }
  void set_preferences(const Preferences& preferences);
  /// Changes those fields of Preferences::several_players that are not null in `fields`.
  Result<> set_players(const Value& fields);
  /// For the console and the status bar.
  void report(const Error& error, Severity severity = Severity::error) const;
  void say(std::string_view message) const;

  /// The game's while one is played, and otherwise the session's main world.
  [[nodiscard]] const Snapshot& world() const { return playing() ? run_->world() : main_; }
  /// The current one first.
  [[nodiscard]] std::span<const OpenScene> scenes() const { return scenes_; }
  [[nodiscard]] const Document& document() const { return scenes_.front().document; }
  /// Of the current scene, as scene.history has it.
  [[nodiscard]] const Value& history() const { return history_; }
  /// Why the current scene did not load.
  [[nodiscard]] const std::optional<Error>& broken() const { return broken_; }
  /// Whether an agent has stepped the session's own world, so that edits do not reach the scene.
  [[nodiscard]] bool stepped() const { return main_.tick() > 0; }
  /// The open scenes whose files somebody else has changed.
  [[nodiscard]] std::span<const std::string> changed_on_disk() const { return changed_on_disk_; }
  /// The project's files, sorted, without .meta files.
  [[nodiscard]] std::span<const std::string> files() const { return files_; }
  [[nodiscard]] Recovery& recovery() { return recovery_; }
  /// Takes up one of the copies that it offers, as an unsaved edit.
  void restore(const std::string& scene);

  [[nodiscard]] const Selection& selection() const { return selection_; }
  void select(std::span<const Entity> entities);

  /// A command for the session, now. A failure is reported, unless its code is `expected`.
  Result<Value> call(std::string_view method, const Value& params = {},
                     std::string_view expected = {});
  /// Likewise for one that may take long. A later poll() calls `done`.
  void call_later(std::string_view method, Value params, Reply done = {},
                  std::string_view expected = {});
  /// Likewise in the game if one is played.
  void call_shown(std::string_view method, Value params, Reply done = {});

  /// Changes the world that is shown, as one step for undo.
  void edit(std::string_view label, std::vector<Value> commands, std::string_view gesture = {},
            Reply done = {});
  /// Likewise, and then selects what the commands return.
  void edit_and_select(std::string_view label, std::vector<Value> commands);
  /// For edit(): one that no edit has had.
  std::string new_gesture() { return format_text("editor-{}", ++gestures_); }

  [[nodiscard]] bool playing() const { return run_ != nullptr && run_->game() != nullptr; }
  /// The last, even if it has ended. Null once another scene is current.
  [[nodiscard]] Run* run() const { return run_.get(); }
  /// The other players of that run. Null if it has one player.
  [[nodiscard]] const Guests* guests() const { return guests_.get(); }
  void play(PlayMode mode, bool paused = false);
  /// Starts a game, paused, with a recording on its timeline. The file may be anywhere.
  Result<> open_replay(const std::string& file);
  void stop();
  [[nodiscard]] Debugging& debugging() { return debugging_; }
  /// Only for the user's own act, so no action may lead to it. A game that lacked trust goes on.
  Result<> trust_project();
  /// Each starts to write the run, up to the tick that it is at. The console has the outcome.
  Result<> save_replay(const std::string& path);
  Result<> save_scenario(const std::string& path);

 private:
  Workbench(WorkbenchOptions options, Preferences preferences, std::shared_ptr<Screen> screen,
            std::unique_ptr<Session> session);

  /// Does nothing if the world stays busy for longer than `patience`.
  void follow_session(Changes& changes, std::chrono::milliseconds patience = {});
  /// After a command of our own, which found the session's count of changes at `before`.
  void follow_command(std::uint64_t before);
  void start_game(PlayMode mode, bool paused, const SeveralPlayers& several);
  void follow_game(Changes& changes, std::vector<std::function<void()>>& replies);
  void follow_guests(Changes& changes, std::vector<std::function<void()>>& replies);
  /// Ends every player's game, and gives the replies that are still owed.
  std::vector<std::function<void()>> end_games();
  void edit_shared(std::span<const Value> commands, const Reply& done);
  void follow_disk();
  void announce(Changes changes);
  void note_touched(std::span<const Value> commands);
  Reply reporting(Reply done, std::string_view expected);
  Result<> keep_run(const std::string& path, std::string_view method, Value params,
                    std::function<Result<Member>(const Value&)> contents);

  WorkbenchOptions options_;
  Preferences preferences_;
  std::shared_ptr<Screen> screen_;
  std::unique_ptr<Session> session_;
  std::unique_ptr<ControlServer> server_;
  std::unique_ptr<FileWatcher> watcher_;
  std::vector<std::function<void(const Changes&)>> listeners_;

  std::optional<std::uint64_t> seen_changes_;
  std::uint64_t seen_log_ = 0;
  Snapshot main_;
  std::vector<OpenScene> scenes_;
  Value history_;
  std::optional<Error> broken_;
  std::vector<std::string> changed_on_disk_;
  std::vector<std::string> files_;
  bool disk_changed_ = true;
  bool listing_ = false;
  double next_look_ = 0;
  Selection selection_;
  std::uint64_t gestures_ = 0;
  std::unique_ptr<Run> run_;
  std::unique_ptr<Guests> guests_;

  Debugging debugging_;
  Recovery recovery_;
  Worker reaper_;
  Worker watchman_;
  Worker worker_;
};

}  // namespace orrery::editor
