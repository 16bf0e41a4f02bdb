#include <orrery/base/files/files.hpp>
#include <orrery/base/platform/process.hpp>
#include <orrery/host/native/detail/build_tools.hpp>
#include <orrery/sim/script/toolchains.hpp>

#include <charconv>
#include <cstdio>

namespace orrery::detail {
namespace {

// cmake/package/OrreryConfig.cmake asks for the same.
constexpr int oldest_gcc = 15;
constexpr int oldest_clang = 20;
constexpr std::pair oldest_cmake(3, 25);

Failure lacking_tool(std::string_view problem) {
  return fail("missing_toolchain", "the C++ game cannot be built: {}", problem)
      .hint(format_text(
          "Install CMake {}.{}, Ninja, and either GCC {} or Clang {} with GCC {}'s libstdc++, or "
          "later: 'micromamba install cmake ninja gxx'. Put them on PATH, or name their folder in "
          "ORRERY_TOOLCHAIN_PATH.",
          oldest_cmake.first, oldest_cmake.second, oldest_gcc, oldest_clang, oldest_gcc));
}

/// The number that follows `label`, or 0.
int number_after(std::string_view text, std::string_view label) {
  int number = 0;
  if (const std::size_t at = text.find(label); at != std::string_view::npos) {
    std::from_chars(text.data() + at + label.size(), text.data() + text.size(), number);
  }
  return number;
}

/// Why it will not do, or nothing once `tools` has it.
Result<std::string> try_compiler(const std::string& compiler, ToolRunner& runner,
                                 BuildTools& tools) {
  ORRERY_TRY_ASSIGN(const ToolRun run, runner.run(compiler, {"-xc++", "-E", "-dM", "-include",
                                                             "version", "/dev/null"}));
  const auto macro = [&](std::string_view name) {
    return number_after(run.text, format_text("#define {} ", name));
  };
  const bool clang = macro("__clang_major__") > 0;
  const int major = macro(clang ? "__clang_major__" : "__GNUC__");
  const std::string name = clang ? "Clang" : "GCC";
  if (!run.succeeded || major == 0) {
    return format_text("{} does not work", compiler);
  }
  if (major < (clang ? oldest_clang : oldest_gcc)) {
    return format_text("{} is {} {}, which is too old", compiler, name, major);
  }
  if (macro("_GLIBCXX_RELEASE") < oldest_gcc) {
    return format_text("{} does not use the libstdc++ of GCC {} or later", compiler, oldest_gcc);
  }
  tools.compiler = compiler;
  tools.compiler_name = name;
  tools.compiler_version =
      format_text("{}.{}.{}", major, macro(clang ? "__clang_minor__" : "__GNUC_MINOR__"),
                  macro(clang ? "__clang_patchlevel__" : "__GNUC_PATCHLEVEL__"));
  return "";
}

}  // namespace

ToolRunner::ToolRunner(const std::string& programs, std::string folder, Log log,
                       std::stop_token cancel)
    : environment_(tool_environment(programs)),
      folder_(std::move(folder)),
      log_(std::move(log)),
      cancel_(std::move(cancel)) {}

Result<ToolRun> ToolRunner::run(const std::string& program, std::vector<std::string> arguments) {
  const std::string output = folder_ + "/build.log";
  std::remove(output.c_str());
  ORRERY_TRY(write_file(output, ""));
  ORRERY_TRY_ASSIGN(const Process process, Process::start({.program = program,
                                                           .arguments = std::move(arguments),
                                                           .environment = environment_,
                                                           .folder = folder_,
                                                           .output = output}));
  std::optional<ProcessEnd> end = process.wait(Deadline::after(std::chrono::seconds(1), cancel_));
  const Deadline never{.cancel = cancel_};
  if (!end) {
    std::exchange(log_, {}).write(Severity::info, "build", "building the C++ game");
    end = process.wait(never);
  }
  if (!end) {
    return fail(never.check().error());
  }
  return ToolRun{end->status == 0 && end->signal == 0, read_file(output).value_or("")};
}

Result<BuildTools> find_build_tools(const std::string& programs, ToolRunner& runner) {
  BuildTools tools{.cmake = find_tool(programs, "cmake"),
                   .ninja = find_tool(programs, "ninja"),
                   .has_lld = !find_tool(programs, "ld.lld").empty()};
  if (tools.cmake.empty() || tools.ninja.empty()) {
    return lacking_tool(tools.cmake.empty() ? "there is no cmake" : "there is no ninja");
  }
  std::string problems;
  for (const std::string_view name : {"clang++", "g++", "g++-15", "c++"}) {
    if (const std::string compiler = find_tool(programs, name); !compiler.empty()) {
      ORRERY_TRY_ASSIGN(const std::string problem, try_compiler(compiler, runner, tools));
      if (problem.empty()) {
        return tools;
      }
      problems += (problems.empty() ? "" : "; ") + problem;
    }
  }
  return lacking_tool(problems.empty() ? "there is no clang++ or g++" : problems);
}

Result<> check_cmake(const BuildTools& tools, ToolRunner& runner) {
  ORRERY_TRY_ASSIGN(const ToolRun run, runner.run(tools.cmake, {"--version"}));
  const std::pair version(number_after(run.text, "version "), number_after(run.text, "."));
  if (version < oldest_cmake) {
    return lacking_tool(format_text("{} is CMake {}.{}, which is too old", tools.cmake,
                                    version.first, version.second));
  }
  return {};
}

}  // namespace orrery::detail
