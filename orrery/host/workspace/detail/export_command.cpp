// The export itself runs in `orrery`, as a child. So a session that asks for one runs none of the
// game's code, and outlives whatever goes wrong there.

#include <orrery/base/files/files.hpp>
#include <orrery/base/platform/system.hpp>
#include <orrery/host/cook/survey.hpp>
#include <orrery/host/pack/child_verb.hpp>
#include <orrery/host/pack/export_settings.hpp>
#include <orrery/host/workspace/detail/commands.hpp>
#include <orrery/host/workspace/detail/project_files.hpp>

namespace orrery::detail {
namespace {

struct Export {
  SharedString path;
  SharedString target;
  SharedString profile;
};

void describe(Describer<Export>& type) {
  type.name("project.export", "");
  type.field("path", &Export::path, "A folder in the project; by default export/TARGET.");
  type.field("target", &Export::target, "From config/export.json; by default the first.");
  type.field("profile", &Export::profile, "From config/export.json; by default the first.");
}

Result<Value> export_in_child(const SessionCall& call, const Export& asked) {
  const Folder& project = call.session.project().folder;
  const SessionOptions& options = call.session.options();
  if (!options.script_limits.enabled) {
    return fail("safe_mode", "exporting would run the project's scripts")
        .hint("Start again without --safe-mode.");
  }
  ORRERY_TRY_ASSIGN(const ExportSettings settings, read_export_settings(project));
  ORRERY_TRY_ASSIGN(const ExportPlan plan,
                    settings.plan(asked.target.view(), asked.profile.view()));
  const std::string wanted =
      asked.path.empty() ? "export/" + plan.target_name : std::string(asked.path.view());
  ORRERY_TRY_ASSIGN(const std::string path, permitted_path(project, wanted, Use::write));
  ORRERY_TRY(project.check_writable(path, Content::output));
  ORRERY_TRY_ASSIGN(const std::string out, project.resolve(path));
  const ProcessOptions child{
      .program =
          (options.program_folder.empty() ? programs_folder() : options.program_folder) + "/orrery",
      .arguments = {"export", project.path(), "--out=" + out, "--target=" + plan.target_name,
                    "--profile=" + plan.profile_name},
      .environment = inherited_environment()};
  Result<Value> report;
  ORRERY_TRY(run_cancellable(
      1, [&](const std::stop_token& cancel) { report = run_verb(child, cancel); },
      [&] { return call.check_cancelled(); }));
  return report.transform([](Value whole) {
    whole.erase("content");
    whole.erase("files");
    return whole;
  });
}

}  // namespace

void register_export_command(Registry& registry) {
  add_session_command<Export>(
      registry,
      {"project.export", Effect::serves,
       "Exports the project as it is on disk, as 'orrery export' does. The manifest lists its "
       "files.",
       R"({"target": "server", "profile": "quick"})"},
      [](SessionCall& call, const Export& asked) {
        Result<Value> reply = call.unlocked([&] { return export_in_child(call, asked); });
        if (reply && call.session.unsaved()) {
          reply->set("note", "The open scene has edits that this did not see: scene.save first.");
        }
        return reply;
      });
}

}  // namespace orrery::detail
