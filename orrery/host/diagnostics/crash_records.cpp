#include <orrery/base/files/files.hpp>
#include <orrery/base/json/resource.hpp>
#include <orrery/base/platform/machine.hpp>
#include <orrery/base/platform/symbols.hpp>
#include <orrery/base/platform/system.hpp>
#include <orrery/host/diagnostics/crash_records.hpp>

#include <cstdio>
#include <ranges>

namespace orrery {
namespace {

constexpr std::string_view seen_path = ".orrery/local/last-crash";
constexpr std::string_view record_prefix = "crash-";

Value strings(std::span<const std::string> texts) {
  return Value::array(std::vector<Value>(texts.begin(), texts.end()));
}

Value record_of(const Crash& crash, std::string_view time) {
  Value record = Value::object({{"kind", "crash"},
                                {"version", 1},
                                {"time", time},
                                {"engine", crash.version},
                                {"system", describe_machine().system},
                                {"program", crash.program},
                                {"command_line", strings(crash.command_line)},
                                {"process", crash.process},
                                {"thread", crash.thread},
                                {"signal", crash.signal},
                                {"cause", crash.signal_name}});
  if (crash.address) {
    record.set("address", format_text("{:#x}", *crash.address));
  }
  if (!crash.assertion.empty()) {
    record.set("assertion", crash.assertion);
  }
  Value stack = Value::array();
  for (const StackFrame& frame : name_addresses(crash.process, crash.stack)) {
    stack.push(Value::object({{"function", frame.function},
                              {"module", file_name(frame.module)},
                              {"address", format_text("{:#x}", frame.address)}}));
  }
  record.set("stack", std::move(stack));
  record.set("log", strings(crash.notes));
  return record;
}

Result<std::string> store(const std::string& folder, std::string_view name, std::string_view text) {
  if (folder.empty()) {
    return fail("write_failed", "there is no folder for the record").hint("Set HOME.");
  }
  std::string path = format_text("{}/{}", folder, name);
  ORRERY_TRY(write_secret_file(path, text));
  const std::vector<std::string> records = list_crash_records(folder);
  for (const std::string& old :
       records | std::views::reverse | std::views::drop(most_crash_records)) {
    std::remove(old.c_str());
  }
  return path;
}

}  // namespace

std::string crash_folder(const Project& project) {
  const std::string logs = project.logs_folder();
  return logs.empty() ? "" : logs + "/crashes";
}

Result<std::string> write_crash_record(const Crash& crash) {
  std::string time = utc_text();
  const std::string text = write_json(record_of(crash, time), JsonStyle::pretty);
  std::erase(time, ':');
  const std::string name =
      format_text("{}{}-{}-{}.json", record_prefix, time, crash.process, file_name(crash.program));
  return store(crash.folder, name, text).or_else([&](const Error&) {
    const std::string cache = user_cache_folder();
    return store(cache.empty() ? "" : cache + "/crashes", name, text);
  });
}

std::vector<std::string> list_crash_records(const std::string& folder) {
  std::vector<std::string> paths;
  for (const std::string& name : list_folder(folder)) {
    if (name.starts_with(record_prefix) && name.ends_with(".json")) {
      paths.push_back(format_text("{}/{}", folder, name));
    }
  }
  return paths;
}

std::optional<std::string> take_unseen_crash(const Project& project) {
  std::vector<std::string> records = list_crash_records(crash_folder(project));
  std::erase_if(records, [](const std::string& path) {
    return path.ends_with("-worker.json") || path.ends_with("-runtime.json");
  });
  if (records.empty() || project.folder.read(seen_path) == file_name(records.back())) {
    return std::nullopt;
  }
  std::ignore = project.folder.write(seen_path, file_name(records.back()));
  return records.back();
}

}  // namespace orrery
