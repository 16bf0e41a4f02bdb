#include <orrery/base/files/files.hpp>
#include <orrery/base/files/unique_name.hpp>
#include <orrery/base/platform/file.hpp>
#include <orrery/base/platform/system.hpp>
#include <orrery/sim/script/detail/languages/system_tools.hpp>

#include <cstdio>
#include <ranges>

namespace orrery::detail {
namespace {

constexpr std::chrono::minutes longest_tool_run{5};

std::string temporary_folder() {
  const std::string chosen = environment_variable("TMPDIR");
  return chosen.empty() ? "/tmp" : chosen;
}

}  // namespace

SystemTools::SystemTools(const std::string& programs, std::stop_token cancel)
    : cancel_(std::move(cancel)) {
  const auto add = [&](std::string_view list, char separator) {
    for (const auto folder : std::views::split(list, separator)) {
      // A relative one could find a program in the project.
      if (std::string_view(folder).starts_with('/')) {
        folders_.emplace_back(std::string_view(folder));
      }
    }
  };
  if (const std::string chosen = environment_variable("ORRERY_TOOLCHAIN_PATH"); !chosen.empty()) {
    add(chosen, ':');
    return;
  }
  // An installation names no path of its machine, so `./dev install` leaves its list with the
  // toolchains themselves. An exported game has no `orrery`, and takes none of those.
  const std::string cache = is_file(programs + "/orrery") ? user_cache_folder() : "";
  const Result<std::string> listed = read_file(programs + "/toolchains.txt");
  add(listed || cache.empty() ? listed.value_or("")
                              : read_file(cache + "/toolchains.txt").value_or(""),
      '\n');
  add(environment_variable("PATH"), ':');
}

std::string SystemTools::find(std::initializer_list<std::string_view> names) const {
  for (const std::string& folder : folders_) {
    for (const std::string_view name : names) {
      if (std::string path = format_text("{}/{}", folder, name); is_file(path)) {
        return path;
      }
    }
  }
  return "";
}

Result<ToolOutput> SystemTools::run(ProcessOptions options) const {
  options.environment.append_range(environment());
  options.folder = options.folder.empty() ? "/" : options.folder;
  options.output = temporary_path();
  ORRERY_TRY(File::open(options.output, File::Mode::secret));
  const Deadline deadline = Deadline::after(longest_tool_run, cancel_);
  Result<ToolOutput> output =
      Process::start(options).and_then([&](const Process& process) -> Result<ToolOutput> {
        const std::optional<ProcessEnd> end = process.wait(deadline);
        if (!end) {
          return fail(deadline.check().error()).within(options.program);
        }
        return ToolOutput{end->status == 0 && end->signal == 0,
                          read_file(options.output).value_or("")};
      });
  std::remove(options.output.c_str());
  return output;
}

std::vector<std::string> SystemTools::environment() const {
  std::string path = "PATH=";
  for (const std::string& folder : folders_) {
    path += folder + ":";
  }
  return {path + "/usr/bin:/bin", "LANG=C.UTF-8", "TMPDIR=" + temporary_folder()};
}

std::string temporary_path() {
  return format_text("{}/orrery-{}", temporary_folder(), unique_name());
}

}  // namespace orrery::detail
