#include <orrery/base/files/files.hpp>
#include <orrery/base/json/resource.hpp>
#include <orrery/base/platform/system.hpp>
#include <orrery/host/diagnostics/bundle.hpp>
#include <orrery/host/diagnostics/doctor.hpp>
#include <orrery/tools/cli/detail/grammar.hpp>
#include <orrery/tools/cli/detail/report.hpp>

namespace orrery::detail {
namespace {

int doctor(const Arguments& arguments) {
  const Value result = examine(arguments.folder);
  const int status = report(arguments, result);
  return result["healthy"].as_boolean() ? status : 1;
}

Result<std::string> bundle_path(const Arguments& arguments, const Project& project) {
  if (arguments.file.empty()) {
    constexpr std::string_view usual = "logs/report.json";
    if (const Result<> allowed = project.folder.check_writable(usual); !allowed) {
      return fail(allowed.error()).hint("Name a file elsewhere with --out.");
    }
    return project.folder.resolve(usual);
  }
  // A slip in the name must not turn a scene or a script into a report.
  if (const auto old = read_file(arguments.file);
      old && !old->empty() && !parse_resource(*old, "report", 1)) {
    return fail("wrong_kind", "this file is not a report, and would be replaced")
        .hint("Give another name, or delete the file.")
        .in_file(arguments.file);
  }
  return absolute_path(arguments.file);
}

Result<Value> write_bundle(const Arguments& arguments) {
  ORRERY_TRY_ASSIGN(const Project project, open_damaged_project(arguments.folder, Locking::never));
  ORRERY_TRY_ASSIGN(const std::string path, bundle_path(arguments, project));
  const Value bundle = make_bundle(project);
  ORRERY_TRY(write_file(path, write_json(bundle, JsonStyle::pretty)));
  return Value::object({{"path", path},
                        {"crashes", bundle["crashes"].items().size()},
                        {"log_lines", bundle["log"].items().size()},
                        {"note", "Nothing was sent. Read the file before you share it."}});
}

}  // namespace

std::vector<Verb> diagnostic_verbs() {
  return {
      {"doctor",
       "Show what this machine offers the engine, and what is amiss",
       doctor,
       {text("DIR", "DIR", &Arguments::folder, "A project to look at too")}},
      {"report",
       "Gather crash records, logs and settings for a bug report, with secrets hidden",
       [](const Arguments& arguments) { return report(arguments, write_bundle(arguments)); },
       {required(text("DIR", "DIR", &Arguments::folder, "The project's folder")),
        text("--out", "FILE", &Arguments::file, "By default logs/report.json in the project")}}};
}

}  // namespace orrery::detail
