#pragma once

// Two kinds of lock guard a session. Its one mutex guards all that is in SessionState. A world is
// guarded by a claim in WorldLocks, which is always taken with the mutex released.
//
// Only a request that holds main changes the document, and other requests see the change when it
// ends. So nobody can save, or start from, half of a transaction.

#include <orrery/base/files/file_watcher.hpp>
#include <orrery/host/session/detail/components_file.hpp>
#include <orrery/host/session/detail/history.hpp>
#include <orrery/host/session/detail/world_locks.hpp>
#include <orrery/host/session/session_call.hpp>
#include <orrery/sim/script/debugger.hpp>

#include <map>

namespace orrery::detail {

struct WorldSlot {
  std::unique_ptr<Timeline> timeline;
  SharedArray<std::shared_ptr<const Services>> generations;  ///< Those that its log names.
  std::string holder;       ///< The agent that took or forked it; empty for the session's own.
  bool from_scene = false;  ///< Whether it starts at the document, so that edits can reach that.
  bool held = false;
};

/// A scene that is open, and not in the main world.
struct ParkedScene {
  Document document;
  std::uint64_t saved_revision = 0;
  UndoHistory history;
};

struct SessionState {
  SessionState(const Session& owner, const std::shared_ptr<const Registry>& commands)
      : session(owner), registry(commands), nowhere(commands) {}

  /// The error suggests the nearest name.
  Result<WorldSlot*> slot(std::string_view name);
  /// Notes what its file held, and logs its faults.
  void opened(const Document& scene);
  /// Asks the watcher. True if there are suspects that follow_changes has not yet looked at.
  bool notice_changes();
  /// Starts a world again.
  void replace(WorldSlot& slot, const Snapshot& start) const;
  void shut_down(Timeline& timeline) const;
  [[nodiscard]] std::vector<OpenScene> open_scenes() const;

  const Session& session;
  std::shared_ptr<const Registry> registry;
  World nowhere;  ///< What a command that needs no world is given.
  WorldLocks locks;
  ComponentsFile components_file;
  std::shared_ptr<ScriptDebugger> debugger = std::make_shared<ScriptDebugger>();  ///< Of main.
  std::unique_ptr<ScriptHost> scripts;  ///< Each world's is made from it, and shares its builds.

  std::mutex mutex;
  std::map<std::string, WorldSlot, std::less<>> worlds;
  std::vector<Request*> requests;
  Document document;
  std::optional<Error> broken;  ///< Why there is no document, if there is none.
  std::uint64_t last_revision = 0;
  std::uint64_t saved_revision = 0;
  /// By path: what each scene's file held when this session last read or wrote it.
  std::map<std::string, std::uint64_t, std::less<>> file_hashes;
  std::optional<FileWatcher> watcher;
  std::vector<std::string> suspects;  ///< Files that may have changed since main last read them.
  bool unannounced = false;
  UndoHistory history;
  std::vector<ParkedScene> parked;
  std::vector<Renamer> moves;

  // Any thread may read these without the mutex.
  std::atomic<std::size_t> move_count = 0;
  std::atomic<std::uint64_t> changes = 0;
};

/// One call from outside, with the commands that it runs in turn. It has the mutex while it lives.
struct Request {
  Request(Session& host, SessionState& shared, std::string_view name, const Caller& asker);
  Request(const Request&) = delete;
  Request& operator=(const Request&) = delete;
  ~Request();

  Result<> hold(std::span<const std::string_view> names);
  /// Null if it is not held.
  [[nodiscard]] WorldSlot* held(std::string_view name) const;

  /// With this request's own changes.
  [[nodiscard]] const Document& document() const { return edited ? *edited : state.document; }
  /// Starts a held world again from a scene. For main, that becomes the document.
  void start(std::string_view world, Document document);

  Session& session;
  SessionState& state;
  std::string_view method;
  Caller caller;
  std::atomic<bool> cancelled = false;
  std::chrono::milliseconds patience = std::chrono::seconds(10);

  std::optional<WorldLocks::Claim> claim;
  std::vector<std::pair<std::string, WorldSlot*>> worlds;

  // What others learn of when the request ends.
  std::optional<Document> edited;
  std::string label;    ///< Of the edit, for undo; if empty, the method.
  std::string gesture;  ///< See UndoHistory::record.
  bool changed = false;
  std::vector<Value> events;

  // For its reply.
  std::vector<Value> reloaded;
  std::vector<Value> reload_errors;
};

Failure cancellation();

/// Checks that the caller may, takes the worlds, and runs the command.
Result<Value> dispatch(Request& request, std::string_view method, const Value& params,
                       std::string_view default_world = main_world);

/// The worlds that a request's parameters name. The views are into `params`.
Result<std::vector<std::string_view>> worlds_named(const Value& params,
                                                   std::string_view default_world);

}  // namespace orrery::detail
