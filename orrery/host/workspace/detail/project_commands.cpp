#include <orrery/host/project/migrate.hpp>
#include <orrery/host/project/settings.hpp>
#include <orrery/host/project/trust.hpp>
#include <orrery/host/workspace/detail/commands.hpp>
#include <orrery/host/workspace/restore.hpp>
#include <orrery/world/commands/paging.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/reflect/verbatim.hpp>

namespace orrery::detail {
namespace {

Result<Value> get(const SessionCall& call, const NoParameters& /*none*/) {
  const Project& project = call.session.project();
  ORRERY_TRY_ASSIGN(Value reply, get_settings(project.folder));
  const std::optional<Error> refusal = project.read_only();
  reply.set("path", project.folder.path());
  reply.set("trusted", is_trusted(project));
  reply.set("safe_mode", !call.session.options().script_limits.enabled);
  reply.set("read_only", refusal.has_value());
  if (refusal) {
    reply.set("reason", refusal->message);
  }
  return reply;
}

struct Set {
  std::optional<SharedString> name;
  std::optional<SharedString> start_scene;
  std::optional<std::uint32_t> tick_rate;
  Verbatim metadata;
  Verbatim folders;
  Verbatim packages;
};

void describe(Describer<Set>& type) {
  type.name("project.set", "");
  type.field("name", &Set::name, "The game's title.");
  type.field("start_scene", &Set::start_scene, "The scene that a run starts with. It must exist.");
  type.field("tick_rate", &Set::tick_rate, "Ticks in a second.").range(1, 1000);
  type.field("metadata", &Set::metadata, "Anything about the game. Null removes a member.");
  type.field("folders", &Set::folders, "For each NAME, the folder that project://NAME is.");
  type.field("packages", &Set::packages, "For each NAME, the folder that package://NAME is.");
}

Result<Value> set(const SessionCall& call, const Set& parameters) {
  const Folder& folder = call.session.project().folder;
  if (parameters.start_scene) {
    ORRERY_TRY(folder.locate(parameters.start_scene->view()));
  }
  const Value given = to_value(parameters);
  Value changes = Value::object();
  for (const auto& [key, value] : given.members()) {
    if (!value.is_null()) {
      changes.set(key.view(), value);
    }
  }
  ORRERY_TRY_ASSIGN(const std::vector<std::string> written, set_settings(folder, changes));
  ORRERY_TRY_ASSIGN(Value reply, get_settings(folder));
  reply.set("written", Value::array(std::vector<Value>(written.begin(), written.end())));
  if (!written.empty()) {
    add_note(reply, call, written.front());
  }
  return reply;
}

struct Upgrade {
  bool preview = false;
};

void describe(Describer<Upgrade>& type) {
  type.name("project.migrate", "");
  type.field("preview", &Upgrade::preview, "Only say what would change.");
}

Result<Value> migrate(const SessionCall& call, const Upgrade& parameters) {
  return migrate_project(call.session.project().folder,
                         parameters.preview ? Migrate::preview : Migrate::apply);
}

struct Backups {
  SharedString path;
  std::optional<std::uint32_t> limit;
  SharedString cursor;
};

void describe(Describer<Backups>& type) {
  type.name("file.backups", "");
  type.field("path", &Backups::path, "Only those of this file.");
  type.field("limit", &Backups::limit, limit_doc).at_least(1);
  type.field("cursor", &Backups::cursor, cursor_doc);
}

Result<Value> backups(const SessionCall& call, const Backups& parameters) {
  ORRERY_TRY_ASSIGN(const Value rows,
                    describe_backups(call.session.project().folder, parameters.path.view()));
  return paged_reply("backups", rows.items().size(), parameters.limit, parameters.cursor.view(),
                     [&](std::size_t i) { return rows.items()[i]; });
}

struct Restore {
  SharedString path;
  std::uint32_t backup = 1;
};

void describe(Describer<Restore>& type) {
  type.name("file.restore", "");
  type.field("path", &Restore::path, path_doc).required();
  type.field("backup", &Restore::backup, "Which of the file's backups; 1 is the newest.")
      .at_least(1);
}

Result<Value> restore(const SessionCall& call, const Restore& parameters) {
  ORRERY_TRY_ASSIGN(Value reply, restore_backup(call.session.project().folder,
                                                parameters.path.view(), parameters.backup));
  const std::string path(reply["path"].as_string());
  add_note(reply, call, path);
  return reply;
}

}  // namespace

void register_project_commands(Registry& registry) {
  add_session_command<NoParameters>(registry,
                                    {"project.get", Effect::serves,
                                     "Returns the project's settings as they are on disk, and "
                                     "whether it is trusted or read-only.",
                                     "{}"},
                                    get);
  add_session_command<Set>(
      registry,
      {"project.set", Effect::serves,
       "Changes the settings that are given, on disk, for the next session. Objects are merged.",
       R"({"name": "Moon Base", "metadata": {"genre": "puzzle"}})"},
      set);
  add_session_command<Upgrade>(
      registry,
      {"project.migrate", Effect::serves,
       "Brings old files to this engine's versions, and keeps the old ones.",
       R"({"preview": true})"},
      migrate);
  add_session_command<Backups>(
      registry,
      {"file.backups", Effect::serves, "Lists what saves have replaced, newest first.", "{}"},
      backups);
  add_session_command<Restore>(
      registry,
      {"file.restore", Effect::serves,
       "Brings back a file as it was before a save. What it replaces becomes a backup in turn.",
       R"({"path": "scenes/main.scene"})"},
      restore);
}

}  // namespace orrery::detail
