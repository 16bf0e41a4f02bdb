// Looking after a project that need not be running, or even sound.

#include <orrery/base/files/files.hpp>
#include <orrery/host/project/migrate.hpp>
#include <orrery/host/project/trust.hpp>
#include <orrery/host/session/project_scripts.hpp>
#include <orrery/host/workspace/restore.hpp>
#include <orrery/tools/cli/detail/grammar.hpp>
#include <orrery/tools/cli/detail/opening.hpp>
#include <orrery/tools/cli/detail/report.hpp>

namespace orrery::detail {
namespace {

Result<Value> migrate(const Arguments& arguments) {
  ORRERY_TRY_ASSIGN(
      const Project project,
      open_project(arguments.folder, arguments.preview ? Locking::never : Locking::on_first_write));
  ORRERY_TRY_ASSIGN(
      Value result,
      migrate_project(project.folder, arguments.preview ? Migrate::preview : Migrate::apply));
  if (arguments.json) {
    return result;
  }
  // A table has no room for a diff.
  Value shown = Value::object();
  for (const Value& change : result["changes"].items()) {
    shown.set(change["path"].as_string(),
              format_text("{}\n{}", change["what"].as_string(), change["diff"].as_string()));
  }
  shown.set("result", result["changes"].items().empty() ? "everything is up to date"
                      : arguments.preview               ? "nothing was changed"
                                                        : "migrated");
  if (const Value* kept = result.find("kept")) {
    shown.set("old files", *kept);
  }
  return shown;
}

Result<Value> restore(const Arguments& arguments) {
  ORRERY_TRY_ASSIGN(const Project project,
                    open_damaged_project(arguments.folder, Locking::on_first_write));
  if (!arguments.file.empty() && !arguments.list) {
    return restore_backup(project.folder, arguments.file, arguments.backup);
  }
  ORRERY_TRY_ASSIGN(const Value backups, describe_backups(project.folder, arguments.file));
  return Value::object({{"backups", backups}});
}

Result<Value> trust(const Arguments& arguments) {
  if (arguments.list && !arguments.revoke) {
    Value rows = Value::array();
    for (const TrustedProject& project : list_trusted()) {
      rows.push(Value::object({{"path", project.path}, {"id", project.id}}));
    }
    return Value::object({{"trusted", rows}});
  }
  if (arguments.revoke) {
    ORRERY_TRY_ASSIGN(const bool was_trusted, revoke_trust(arguments.folder));
    return Value::object({{"path", absolute_path(arguments.folder)},
                          {"trusted", false},
                          {"was_trusted", was_trusted}});
  }
  ORRERY_TRY_ASSIGN(const Project project, open_project(arguments.folder, Locking::never));
  ORRERY_TRY(grant_trust(project));
  return Value::object({{"path", project.folder.path()}, {"id", project.id}, {"trusted", true}});
}

Result<Value> update_sdk(const Arguments& arguments) {
  ORRERY_TRY_ASSIGN(const Project project, open_project(arguments.folder));
  ORRERY_TRY_ASSIGN(const std::vector<std::string> paths,
                    write_sdk(project, known_modules(arguments)));
  return Value::object({{"written", Value::array(std::vector<Value>(paths.begin(), paths.end()))}});
}

int trust_verb(const Arguments& arguments) {
  // Trust is not something to give to the current folder by a slip.
  if (arguments.folder.empty() != arguments.list || (arguments.list && arguments.revoke)) {
    report_failure(arguments, {"invalid_request", "orrery trust takes either a folder or --list",
                               "Write 'orrery trust DIR', with --revoke to take it back."});
    return 2;
  }
  return report(arguments, trust(arguments));
}

}  // namespace

std::vector<Verb> upkeep_verbs() {
  const Option folder = text("DIR", "DIR", &Arguments::folder, "The project's folder");
  return {
      {"migrate",
       "Bring a project's old files to this engine's versions",
       [](const Arguments& arguments) { return report(arguments, migrate(arguments)); },
       {required(folder), flag("--preview", &Arguments::preview, "Only show what would change")}},
      {"restore",
       "Bring back a file as it was before a save, or list the backups",
       [](const Arguments& arguments) { return report(arguments, restore(arguments)); },
       {required(folder),
        text("FILE", "FILE", &Arguments::file, "A file in the project; without one, it lists all"),
        whole("--backup", &Arguments::backup, 1, most_backups_of_a_file,
              "Which of the file's backups; by default 1, the newest"),
        flag("--list", &Arguments::list, "Only list the file's backups")}},
      {"sdk",
       "Write the script bindings that an outside editor needs for completion",
       [](const Arguments& arguments) { return report(arguments, update_sdk(arguments)); },
       {required(folder)}},
      {"trust",
       "Let a project run code outside the sandbox",
       trust_verb,
       {folder, flag("--revoke", &Arguments::revoke, "Take it back"),
        flag("--list", &Arguments::list, "List the trusted projects")}}};
}

}  // namespace orrery::detail
