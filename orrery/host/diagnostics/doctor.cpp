#include <orrery/base/core/version.hpp>
#include <orrery/base/files/backups.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/base/platform/machine.hpp>
#include <orrery/base/platform/system.hpp>
#include <orrery/host/diagnostics/crash_records.hpp>
#include <orrery/host/diagnostics/doctor.hpp>
#include <orrery/host/gpu/survey.hpp>
#include <orrery/host/project/lock.hpp>
#include <orrery/host/project/migrate.hpp>
#include <orrery/host/project/trust.hpp>
#include <orrery/sim/script/sdk.hpp>
#include <orrery/view/audio/audio_player.hpp>

#include <algorithm>
#include <filesystem>
#include <thread>

namespace orrery {
namespace {

namespace fs = std::filesystem;

struct Findings {
  Value rows = Value::array();
  bool healthy = true;

  void add(std::string_view severity, const Error& error) {
    rows.push(Value::object({{"severity", severity},
                             {"code", error.code},
                             {"message", error.located_message()},
                             {"hint", error.hint}}));
  }
  void warning(const Error& error) { add("warning", error); }
  void error(const Error& error) {
    add("error", error);
    healthy = false;
  }
};

Value processor(const Machine& machine) {
  Value features = Value::array();
  for (const char* name : {"sse4_2", "avx", "avx2", "avx512f", "fma", "f16c", "bmi1", "popcnt"}) {
    if (std::ranges::contains(machine.features, name)) {
      features.push(name);
    }
  }
  return Value::object({{"name", machine.processor},
                        {"threads", std::thread::hardware_concurrency()},
                        {"memory_megabytes", machine.memory >> 20},
                        {"features", features}});
}

Value gpus(Findings& findings) {
  const std::vector<RatedGpu> rated = survey_gpus({.afresh = true});
  Value rows = Value::array();
  for (const RatedGpu& gpu : rated) {
    rows.push(gpu.to_value());
  }
  if (rated.empty() || !rated.front().rejection.empty()) {
    findings.warning(no_usable_gpu(rated, {}).error());
  } else if (!rated.front().facts.adapter.hardware()) {
    findings.warning({"no_gpu", "pictures are drawn on the CPU, which is slow",
                      "If the machine has a GPU, install its Vulkan driver."});
  }
  return rows;
}

Value display(Findings& findings) {
  for (const char* name : {"WAYLAND_DISPLAY", "DISPLAY"}) {
    if (const std::string value = environment_variable(name); !value.empty()) {
      return format_text("{}={}", std::string_view(name), value);
    }
  }
  findings.warning({"no_display", "no display is named, so no window can open",
                    "Use --headless or --screenshot, or set DISPLAY."});
  return {};
}

Value audio(Findings& findings) {
  const Result<std::string> device = find_audio_device();
  if (!device) {
    findings.warning(device.error());
    return {};
  }
  return *device;
}

Value programs(Findings& findings) {
  Value rows = Value::array();
  for (const std::string_view name :
       {"orrery-asset-worker", "orrery-crash-handler", "orrery-gpu-probe", "orrery-script-host"}) {
    const std::string path = format_text("{}/{}", programs_folder(), name);
    rows.push(Value::object({{"name", name}, {"found", is_program(path)}, {"path", path}}));
    if (!is_program(path)) {
      findings.error({"start_failed", format_text("{} is not beside this program", name),
                      "Build or install Orrery again."});
    }
  }
  return rows;
}

Value folders(const Result<Project>& project, Findings& findings) {
  std::vector<std::pair<std::string, std::string>> named = {{"user config", user_config_folder()},
                                                            {"user cache", user_cache_folder()}};
  if (project) {
    named.emplace_back("project", project->folder.path());
    for (const std::string name : {"cache", "temp", "logs", ".orrery/local"}) {
      named.emplace_back(name, project->folder.path() + '/' + name);
    }
  }
  Value rows = Value::array();
  for (const auto& [name, path] : named) {
    const bool writable = can_write_in(path);
    rows.push(Value::object({{"name", name}, {"writable", writable}, {"path", path}}));
    if (!writable) {
      findings.warning({"write_failed", format_text("the {} folder cannot be written", name),
                        "Check its permissions, and that no file has its name."});
    }
  }
  return rows;
}

Value cache_size(const std::string& folder) {
  std::uint64_t files = 0;
  std::uint64_t bytes = 0;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error);
       !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
    std::error_code not_a_file;
    if (const std::uint64_t size = entry->file_size(not_a_file); !not_a_file) {
      ++files;
      bytes += size;
    }
  }
  return Value::object({{"files", files}, {"bytes", bytes}});
}

Value project_state(const Project& project, Findings& findings) {
  for (const Error& warning : project.warnings) {
    findings.warning(warning);
  }
  const Result<Value> migration = migrate_project(project.folder, Migrate::preview);
  const bool current = migration && (*migration)["changes"].items().empty();
  if (!current) {
    findings.warning(
        migration.error_or(Error{"old_version", "the project is not at this engine's versions",
                                 "It opens as it is. 'orrery migrate DIR' updates it."}));
  }
  const std::optional<Error> locked = lock_holder(project.folder);
  return Value::object({{"path", project.folder.path()},
                        {"id", project.id},
                        {"name", project.name},
                        {"up_to_date", current},
                        {"newer", project.newer},
                        {"trusted", is_trusted(project)},
                        {"locked", locked.has_value()},
                        {"lock", locked ? locked->message : "free"},
                        {"cache", cache_size(project.folder.path() + "/cache")},
                        {"backups", list_backups(project.folder).size()},
                        {"crashes", list_crash_records(crash_folder(project)).size()}});
}

}  // namespace

Value examine(const std::string& project_path) {
  Findings findings;
  const Machine machine = describe_machine();
  const Result<Project> project = project_path.empty() ? Result<Project>(std::unexpect)
                                                       : open_project(project_path, Locking::never);
  Value result = Value::object({{"versions", Value::object({{"engine", engine_version()},
                                                            {"compiler", __VERSION__},
                                                            {"system", machine.system}})},
                                {"cpu", processor(machine)},
                                {"gpus", gpus(findings)},
                                {"display", display(findings)},
                                {"audio", audio(findings)},
                                {"programs", programs(findings)},
                                {"crash_records", can_catch_crashes()},
                                {"toolchains", probe_languages(programs_folder())},
                                {"folders", folders(project, findings)}});
  if (project) {
    result.set("project", project_state(*project, findings));
  } else if (!project_path.empty()) {
    findings.error(project.error());
  }
  result.set("problems", findings.rows);
  result.set("healthy", findings.healthy);
  return result;
}

}  // namespace orrery
