#pragma once

#include <orrery/base/log/log.hpp>
#include <orrery/host/project/project.hpp>
#include <orrery/host/session/modules.hpp>
#include <orrery/host/timeline/timeline.hpp>
#include <orrery/sim/script/script_host.hpp>
#include <orrery/world/assets/assets.hpp>
#include <orrery/world/scene/scene_file.hpp>

namespace orrery {

class AssetLibrary;
class Feed;
class Scheduler;
class SessionCall;

namespace detail {
struct SessionState;
}

inline constexpr std::string_view main_world = "main";

struct SessionOptions {
  std::string scene;  ///< In the project; if empty, its start scene.
  std::uint64_t seed = 0;
  /// The process's. If null, one with a thread for each core.
  std::shared_ptr<Scheduler> scheduler;
  Log log;
  /// What log.read reads, if `log` already goes to one. If null, the session makes its own.
  std::shared_ptr<Feed> feed;
  ScriptLimits script_limits;
  std::vector<Module> modules;                                   ///< Beside the engine's own.
  std::size_t history_bytes = TimelineOptions().keyframe_bytes;  ///< For each world.
  std::size_t most_worlds = 4096;
  std::string program_folder;  ///< Where the engine's programs are; if empty, beside this one.
  /// Open a scene of which some entities do not load, or that is of a newer version.
  bool keep_faults = false;
  /// Follow changes to the project's files, also in the main world while it is played.
  bool watch = false;
  /// The bytes of a saved game to start from, in place of what the scene's file has.
  std::string start;
  std::shared_ptr<StepWatcher> watcher;             ///< Of the main world.
  std::size_t undo_bytes = std::size_t{256} << 20;  ///< For each open scene.
  /// Open even if the scene does not load at all, so that a command can mend it. Until then, each
  /// command that needs a world fails with the scene's error.
  bool open_broken = false;
  /// If the project is a copy that the engine has staged, the folder of the one whose trust counts.
  std::string staged_from;
};

/// The scene as it is being edited: what scene.save writes, and what sim.stop goes back to. It is
/// kept as a world at tick 0, so an edit to it is the very command that would edit a running world.
struct Document {
  std::string path;
  std::string id;
  Snapshot world;
  std::uint64_t revision = 0;   ///< Equal for two documents of a session if no edit lies between.
  std::uint64_t file_hash = 0;  ///< Of the bytes that it was read from.
  bool newer = false;           ///< Whether its file is of a later version, and so is read-only.
  SharedArray<SceneFault> faults;  ///< As it was read.
  std::size_t moves = 0;           ///< How many of the session's moves of files its paths follow.
};

struct OpenScene {
  Document document;
  bool current = false;  ///< Whether it is the one in the main world.
  bool unsaved = false;
};

/// Gives the path that a file has after a move, which for most is the same.
using Renamer = std::function<std::string(const std::string& path)>;

/// Who is asking. By default, the session's own user.
struct Caller {
  std::string name;
  Role role = Role::admin;
  /// Long work polls this, perhaps on several threads, and fails with `cancelled` once it is true.
  std::function<bool()> cancelled = [] { return false; };
};

/// While a network game has the main world, this has a say in each command on it.
class CommandRouter {
 public:
  /// For one that needs the session.
  [[nodiscard]] virtual Result<> check(const CommandInfo& command) const = 0;
  /// For one that edits, or is input.
  virtual Result<Value> route(SessionCall& call, const Command& command,
                              const Value& arguments) = 0;

 protected:
  ~CommandRouter() = default;
};

/// How a loop that plays the main world in real time, and the commands that pause it, agree.
struct Playback {
  std::atomic<bool> available = false;  ///< Whether there is such a loop.
  std::atomic<bool> playing = false;
  /// Only one who holds the main world changes it, or follows it.
  std::atomic<CommandRouter*> router = nullptr;
};

/// An open project: a scene, and the worlds that came from it. Every door into the engine ends in
/// call(), which any number of threads may use at once.
class Session {
 public:
  static Result<std::unique_ptr<Session>> open(Project project, SessionOptions options = {});
  /// For a project whose assets are cooked already. A program that opens no other kind links no
  /// importer's cache.
  static Result<std::unique_ptr<Session>> open_cooked(Project project,
                                                      std::shared_ptr<const AssetStore> store,
                                                      SessionOptions options = {});

  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  /// Runs a command, on the world that params["world"] names or else on main. One that fails
  /// changes nothing. Commands on one world run in the order that they came.
  Result<Value> call(std::string_view method, const Value& params = {}, const Caller& caller = {});

  /// From {"method", "params"} to {"ok": true, "result"} or {"ok": false, "error"}. An "id" is
  /// echoed. The reply is cut to 16 KB, and says so, unless params has "whole" or "limit".
  Value reply_to(const Value& request, const Caller& caller = {});

  /// Runs `work` as a command's handler would be run. It fails with `world_busy` if the world is
  /// not free within `patience`.
  Result<> with_world(std::string_view name, std::chrono::milliseconds patience,
                      FunctionRef<Result<>(SessionCall&)> work);

  // These are safe on any thread.

  [[nodiscard]] const Project& project() const { return project_; }
  [[nodiscard]] const Registry& registry() const { return *registry_; }
  [[nodiscard]] const SessionOptions& options() const { return options_; }
  [[nodiscard]] Feed& feed() const { return *options_.feed; }
  /// The project's assets as they are on disk, where a world has them as it first read them.
  [[nodiscard]] const AssetStore& store() const { return *store_; }
  /// The same, in a session that imports them: not one from open_cooked.
  [[nodiscard]] const AssetLibrary& library() const;
  [[nodiscard]] Playback& playback() { return playback_; }
  /// Rises after anything but a tick that may have changed a world, or the open scenes.
  [[nodiscard]] std::uint64_t changes() const;

  /// Builds a scene, or a prefab, from the project's files as they are now. Without `keep_faults`,
  /// a grave fault is an error.
  [[nodiscard]] Result<Document> read_scene(std::string_view path, bool keep_faults = false) const;
  /// Likewise from `text`, as if that were what the file has.
  [[nodiscard]] Result<Document> build_scene(std::string_view path, std::string_view text,
                                             bool keep_faults) const;
  /// Likewise from a document, keeping its edits. It is the same one if no file that it read has
  /// changed, and its handles stay good unless a model or a prefab has.
  [[nodiscard]] Result<Document> refresh(const Document& document) const;
  /// The world in a saved game.
  [[nodiscard]] Result<Snapshot> read_game(std::string_view bytes) const;

  /// If the session watches its files, and one has changed, reads it and then gives it to the main
  /// world. It is for a thread that can wait, beside a frame loop that cannot.
  void follow_changes();

  // These are for a handler, or for a program that uses the session from one thread.

  [[nodiscard]] const Document& document() const;
  /// Whether the document has edits that its file lacks.
  [[nodiscard]] bool unsaved() const;
  /// The reference is good until the world is stopped, loaded, dropped or rolled back.
  [[nodiscard]] Timeline& main();
  [[nodiscard]] Result<Timeline*> timeline(std::string_view name);

  /// Starts a world again from a saved game, which is read in full first. Not for a handler.
  Result<> load_game(std::string_view world, std::string_view bytes);

 private:
  friend class SessionCall;

  Session(Project project, SessionOptions options, std::shared_ptr<const Registry> registry);

  /// With files read afresh.
  [[nodiscard]] Result<std::shared_ptr<const Services>> make_services() const;
  [[nodiscard]] Result<> build(Document& document, std::string_view text, bool keep_faults) const;

  Project project_;
  SessionOptions options_;
  std::shared_ptr<const Registry> registry_;
  std::shared_ptr<const AssetStore> store_;
  const AssetLibrary* library_ = nullptr;
  Playback playback_;
  std::unique_ptr<detail::SessionState> state_;
};

/// Those of `versions` whose files are gone, or are no longer the same.
std::vector<std::string> changed_files(const Project& project,
                                       std::span<const AssetVersion> versions);

}  // namespace orrery
