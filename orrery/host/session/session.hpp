#pragma once

#include <orrery/base/log/log.hpp>
#include <orrery/host/project/project.hpp>
#include <orrery/host/session/modules.hpp>
#include <orrery/host/timeline/timeline.hpp>
#include <orrery/sim/script/script_host.hpp>
#include <orrery/world/assets/assets.hpp>

#include <map>

namespace orrery {

class Scheduler;

inline constexpr std::string_view main_world = "main";

struct SessionOptions {
  std::string scene;  ///< In the project; if empty, its start scene.
  std::uint64_t seed = 0;
  std::shared_ptr<Scheduler>
      scheduler;  ///< The process's. If null, one with a thread for each core.
  Log log;
  ScriptLimits script_limits;
  std::vector<Module> modules;                                   ///< Beside the engine's own.
  std::size_t history_bytes = TimelineOptions().keyframe_bytes;  ///< For each world.
  std::string program_folder;  ///< Where the engine's programs are; if empty, beside this one.
};

/// The scene as it is being edited: what scene.save writes, and what sim.stop goes back to. It is
/// kept as a world at tick 0, so an edit to it is the very command that would edit a running world.
struct Document {
  std::string path;
  std::string id;
  Snapshot world;
};

/// An open project: a scene, and the worlds that came from it. Every door into the engine ends in
/// call(). One thread uses a session at a time.
class Session {
 public:
  static Result<std::unique_ptr<Session>> open(Project project, SessionOptions options = {});

  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  /// Runs a command, on the world that params["world"] names or else on main. One that fails
  /// changes nothing.
  Result<Value> call(std::string_view method, const Value& params = {});

  /// From {"method", "params"} to {"ok": true, "result"} or {"ok": false, "error"}. An "id" is
  /// echoed.
  Value reply_to(const Value& request);

  [[nodiscard]] const Project& project() const { return project_; }
  [[nodiscard]] const Registry& registry() const { return *registry_; }
  [[nodiscard]] const SessionOptions& options() const { return options_; }
  [[nodiscard]] const Document& document() const { return document_; }

  /// The reference is good until the world is stopped, loaded or dropped.
  [[nodiscard]] Timeline& main() { return *worlds_.find(main_world)->second; }
  [[nodiscard]] Result<Timeline*> timeline(std::string_view name);
  /// Sorted.
  [[nodiscard]] std::vector<std::string_view> world_names() const;

  // What the session's commands are made of.

  /// Builds a scene from the project's files as they are now.
  [[nodiscard]] Result<Document> read_scene(std::string_view path) const;
  /// Likewise from a document, keeping its edits. It is the same one if no file that it read has
  /// changed.
  [[nodiscard]] Result<Document> refresh(const Document& document) const;
  /// Starts a world again from a scene. For main, that becomes the document.
  void start(std::string_view world, Document document);
  /// Starts a world again from a saved game, which is read in full first.
  Result<> load_game(std::string_view world, std::string_view bytes);
  Result<> fork(std::string_view name, Timeline& from);
  Result<> drop(std::string_view name);

 private:
  Session(Project project, SessionOptions options, std::shared_ptr<const Registry> registry);

  /// With files read afresh.
  [[nodiscard]] Result<std::shared_ptr<const Services>> make_services() const;
  [[nodiscard]] Result<Snapshot> build(const Value& scene) const;
  void replace(std::string_view world, const Snapshot& start);
  void shut_down(Timeline& timeline) const;
  Result<Value> edit(Timeline& timeline, const Command& command, const Value& arguments);

  Project project_;
  SessionOptions options_;
  std::shared_ptr<const Registry> registry_;
  Assets::Cook cook_;
  Document document_;
  bool main_is_document_ = false;  ///< False after a saved game is loaded into it.
  std::map<std::string, std::unique_ptr<Timeline>, std::less<>> worlds_;
};

/// What a command with Effect::hosts is given.
struct SessionCall final : CommandHost {
  SessionCall(Session& host, std::string_view name, Timeline& target)
      : session(host), world_name(name), timeline(target) {}

  Session& session;
  std::string_view world_name;
  Timeline& timeline;
};

/// `handler` takes a SessionCall and the Parameters, and returns a Result<Value>.
template <class Parameters, class Handler>
void add_session_command(Registry& registry, std::string_view name, std::string_view doc,
                         std::string_view example, Handler handler) {
  registry.add_command(
      {{name, Effect::hosts, doc, example},
       &type_of<Parameters>(),
       [handler = std::move(handler)](World&, CommandHost* host, const void* parameters) {
         return handler(*static_cast<SessionCall*>(host),
                        *static_cast<const Parameters*>(parameters));
       }});
}

/// Those of `versions` whose files are gone, or are no longer the same.
std::vector<std::string> changed_files(const Project& project,
                                       std::span<const AssetVersion> versions);

}  // namespace orrery
