#include <orrery/base/files/files.hpp>
#include <orrery/base/json/resource.hpp>
#include <orrery/base/platform/machine.hpp>
#include <orrery/base/platform/system.hpp>
#include <orrery/host/native/native_game.hpp>
#include <orrery/host/pack/child_verb.hpp>
#include <orrery/host/pack/pack_profile.hpp>
#include <orrery/host/pack/shipped_game.hpp>
#include <orrery/host/project/trust.hpp>
#include <orrery/tools/bundle/archive.hpp>
#include <orrery/tools/export/detail/child.hpp>
#include <orrery/tools/export/detail/cooking.hpp>
#include <orrery/tools/export/detail/destination.hpp>
#include <orrery/tools/export/detail/manifest.hpp>
#include <orrery/tools/export/detail/runtime.hpp>
#include <orrery/tools/export/export.hpp>

namespace orrery {
namespace {

/// What an export names `game`.
struct GameProgram {
  std::string path;
  std::string compiler;              ///< Of the game's own C++; empty if it has none.
  std::vector<std::string> sources;  ///< Of that, in the project.
};

Result<GameProgram> game_program_of(const Project& project, const Log& log) {
  ORRERY_TRY_ASSIGN(const std::optional<NativeBuild> build,
                    build_native_game(project, NativeProgram::shipped, {.log = log}));
  if (!build) {
    return GameProgram{.path = programs_folder() + "/orrery-game"};
  }
  return GameProgram{build->program, format_text("{} {}", build->compiler, build->compiler_version),
                     native_game_sources(project)};
}

Value as_array(std::span<const std::string> texts) {
  return Value::array(std::vector<Value>(texts.begin(), texts.end()));
}

class Exporter {
 public:
  Exporter(Session& session, const ExportPlan& plan, detail::Destination& destination)
      : session_(session),
        project_(session.project()),
        plan_(plan),
        destination_(destination),
        stage_(destination.staged_folder()) {}

  Result<Value> run() {
    ORRERY_TRY_ASSIGN(const Value manifest, stage());
    ORRERY_TRY_ASSIGN(const Value trial, try_out());
    Value report = Value::object({{"path", destination_.folder()}});
    if (plan_.profile.archive) {
      ORRERY_TRY_ASSIGN(const Value archive, make_archive());
      report.set("archive", archive);
    } else if (is_own_archive(destination_.archive())) {
      content_.warnings.push_back(
          {"stale_archive", "this is still the archive of an earlier export",
           "Delete it, or export with a profile that writes one.", destination_.archive()});
    }
    ORRERY_TRY_ASSIGN(const std::vector<std::string> kept, destination_.commit());
    report.set("trial", trial);
    for (const Member& member : manifest.members()) {
      report.set(member.key.view(), member.value);
    }
    Value warnings = Value::array();
    for (const Error& warning : content_.warnings) {
      warnings.push(error_to_value(warning));
    }
    report.set("unused", as_array(content_.unused));
    report.set("kept", as_array(kept));
    report.set("warnings", warnings);
    return report;
  }

 private:
  [[nodiscard]] std::string staged(std::string_view path) const {
    return format_text("{}/{}", stage_, path);
  }

  void say(std::string_view step) const {
    session_.options().log.write(Severity::info, "export", step);
  }

  /// Gives the manifest.
  Result<Value> stage() {
    ORRERY_TRY_ASSIGN(const GameProgram program, game_program_of(project_, session_.options().log));
    say("cooking the content");
    Project shipped = project_;
    shipped.start_scene = session_.document().path;
    const Value header = game_header(shipped, plan_.target.headless, plan_.profile.control);
    ORRERY_TRY_ASSIGN(content_, detail::write_content(session_, plan_.target, program.sources,
                                                      header, staged(game_content)));
    say("copying the runtime");
    ORRERY_TRY_ASSIGN(auto third_parties,
                      detail::stage_runtime(session_, program.path, plan_.target, content_, stage_,
                                            destination_.scratch()));
    ORRERY_TRY(copy_loose_files());
    ORRERY_TRY(sign("files", stage_));
    ORRERY_TRY_ASSIGN(
        Value manifest,
        detail::make_manifest(
            {project_, plan_, content_, std::move(third_parties), program.compiler}, stage_));
    ORRERY_TRY(
        write_file(staged(game_manifest), write_json(with_envelope(manifest), JsonStyle::pretty)));
    ORRERY_TRY(sign("manifest", staged(game_manifest)));
    return manifest;
  }

  static Value with_envelope(const Value& manifest) {
    std::vector<Member> members = {{"kind", detail::manifest_kind},
                                   {"version", detail::manifest_version}};
    members.append_range(manifest.members());
    return Value::object(std::move(members));
  }

  Result<> copy_loose_files() const {
    if (const Result<std::string> profile = project_.folder.read(pack_profile_path)) {
      ORRERY_TRY(write_file(staged(format_text("{}/profile.json", game_packs)), *profile));
    }
    Bundle loose(stage_);
    for (const auto& [path, source] : plan_.target.beside.value.members()) {
      const Result<> copied =
          project_.folder.locate(source.as_string()).and_then([&](const std::string& absolute) {
            return is_file(staged(path.view())) || path == game_manifest
                       ? fail("file_exists", "the export has a '{}' of its own", path.view())
                             .hint("Give the file another name.")
                       : loose.add_file(absolute, std::string(path.view()));
          });
      if (!copied) {
        return fail(copied.error()).in_file(export_settings_path).at_line(source.line());
      }
    }
    return {};
  }

  Result<> sign(std::string_view step, const std::string& path) const {
    const std::span<const SharedString> words = plan_.profile.sign.view();
    if (words.empty()) {
      return {};
    }
    const std::string_view name = words[0].view();
    ORRERY_TRY(require_trust(project_, format_text("the signing hook '{}'", name)));
    ProcessOptions hook{.program = name.contains('/') ? project_.folder.locate(name).value_or("")
                                                      : find_program(name),
                        .environment = inherited_environment(),
                        .folder = project_.folder.path()};
    if (!is_program(hook.program)) {
      const bool is_there = is_file(hook.program);
      return fail(is_there ? "start_failed" : "missing_file", "the signing hook '{}' {}", name,
                  is_there ? "is not executable" : "was not found")
          .hint(is_there ? "Allow it to run, with chmod +x."
                         : "Name a program on the PATH, or a file of the project, as ./sign.sh.")
          .in_file(export_settings_path);
    }
    for (const SharedString& word : words.subspan(1)) {
      hook.arguments.emplace_back(word.view());
    }
    hook.arguments.append_range(std::array{std::string(step), path});
    const Result<std::string> signed_it = detail::run_to_success(std::move(hook));
    return signed_it ? Result<>()
                     : fail(signed_it.error()).within(format_text("signing the {}", step));
  }

  /// Plays the project, and the staged game with nothing of this machine's but the runtimes that
  /// it requires.
  Result<Value> try_out() const {
    const std::uint32_t ticks = plan_.profile.trial_ticks;
    if (ticks == 0) {
      return Value();
    }
    say("trying it out");
    ORRERY_TRY_ASSIGN(const Value wanted,
                      session_.call("sim.step", Value::object({{"ticks", ticks}})));
    std::string path = "PATH=";
    for (const ShippedBuild& build : content_.builds) {
      path += build.runtime.empty() ? "" : parent_path(build.runtime) + ":";
    }
    const Result<Value> played =
        run_verb({.program = staged(game_program),
                  .arguments = {"--headless", "--ticks", std::to_string(ticks), "--user-folder",
                                destination_.scratch()},
                  .environment = {path}});
    if (!played) {
      return fail(played.error()).within("the exported game does not play");
    }
    if ((*played)["hash"] != wanted["hash"]) {
      return fail("export_diverged",
                  "after {} ticks the exported game has the hash {}, and the project {}", ticks,
                  (*played)["hash"].as_string(), wanted["hash"].as_string())
          .hint(R"(Name what it reads under "include" in config/export.json. If nothing is )"
                "missing, 'orrery run --sync-test' finds hidden state.");
    }
    return Value::object({{"ticks", ticks}, {"hash", wanted["hash"]}});
  }

  Result<Value> make_archive() const {
    say("writing the archive");
    const std::string path = destination_.staged_archive();
    const std::string suffix = plan_.is_default_target ? "" : "-" + plan_.target_name;
    ORRERY_TRY(write_archive(stage_, as_folder_name(project_.name + suffix), path));
    ORRERY_TRY(sign("archive", path));
    ORRERY_TRY_ASSIGN(const std::string digest, detail::sha256_of_file(path));
    return Value::object({{"path", destination_.archive()},
                          {"size", stamp_file(path).value_or(FileStamp()).size},
                          {"sha256", digest}});
  }

  Session& session_;
  const Project& project_;
  const ExportPlan& plan_;
  detail::Destination& destination_;
  const std::string stage_;
  detail::GameContent content_;
};

}  // namespace

Result<Value> export_game(const Project& project, SessionOptions options,
                          const ExportRequest& request) {
  ORRERY_TRY_ASSIGN(const ExportSettings settings, read_export_settings(project.folder));
  ORRERY_TRY_ASSIGN(const ExportPlan plan, settings.plan(request.target, request.profile));
  ORRERY_TRY_ASSIGN(
      detail::Destination destination,
      detail::Destination::claim(request.out, project.folder.path(), plan.profile.archive));
  options.scene = plan.target.start_scene.view();
  ORRERY_TRY_ASSIGN(const auto session, Session::open(project, std::move(options)));
  return Exporter(*session, plan, destination).run();
}

}  // namespace orrery
