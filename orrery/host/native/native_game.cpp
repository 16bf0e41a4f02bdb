#include <orrery/base/files/files.hpp>
#include <orrery/base/platform/file.hpp>
#include <orrery/base/platform/system.hpp>
#include <orrery/host/native/detail/build_errors.hpp>
#include <orrery/host/native/detail/build_tools.hpp>
#include <orrery/host/native/native_game.hpp>
#include <orrery/host/project/trust.hpp>

#include <filesystem>
#include <thread>

namespace orrery {
namespace {

std::string_view target_of(NativeProgram program) {
  constexpr std::string_view targets[] = {"orrery-project", "orrery-shipped", "orrery-python"};
  return targets[std::to_underlying(program)];
}

/// It has the lock and the log, so it is never deleted.
std::string game_cache(const Project& project) {
  return project.cache_folder() + "/game";
}

std::string built_program(const Project& project, NativeProgram program) {
  return format_text("{}/build/bin/{}", game_cache(project), target_of(program));
}

Result<File> lock_game_cache(const std::string& folder, const std::stop_token& cancel) {
  ORRERY_TRY(make_folder(folder));
  ORRERY_TRY_ASSIGN(File lock, File::open(folder, File::Mode::folder));
  while (!lock.try_lock()) {
    ORRERY_TRY(Deadline{.cancel = cancel}.check());
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
  return lock;
}

Result<std::string> find_package_folder(const std::string& programs) {
  std::string package = absolute_path(programs + "/../lib/cmake/Orrery");
  if (!is_file(package + "/OrreryConfig.cmake")) {
    return fail("missing_toolchain", "this copy of Orrery has no C++ SDK: there is no {}", package)
        .hint("Install Orrery whole, with './dev install'.");
  }
  return package;
}

/// CMake cannot follow a change to any of its arguments here, so one starts the build afresh.
Result<> configure_game(const Project& project, const std::string& package,
                        const detail::BuildTools& tools, detail::ToolRunner& runner) {
  const std::string folder = game_cache(project) + "/build";
  std::vector<std::string> arguments = {"-S" + project.folder.path(),
                                        "-B" + folder,
                                        "-GNinja",
                                        "-DOrrery_DIR=" + package,
                                        "-DCMAKE_MAKE_PROGRAM=" + tools.ninja,
                                        "-DCMAKE_CXX_COMPILER=" + tools.compiler,
                                        "-DCMAKE_BUILD_TYPE=Release",
                                        "-DCMAKE_CXX_FLAGS_RELEASE=-O2 -g1 -DNDEBUG",
                                        "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"};
  if (tools.has_lld) {
    arguments.emplace_back("-DCMAKE_EXE_LINKER_FLAGS=-fuse-ld=lld");
    arguments.emplace_back("-DCMAKE_MODULE_LINKER_FLAGS=-fuse-ld=lld");
  }
  std::string stamp = format_text("{}\n{}\n", tools.cmake, tools.compiler_version);
  for (const std::string& argument : arguments) {
    stamp += argument + '\n';
  }
  const std::string stamp_path = folder + "/configured.txt";
  if (read_file(stamp_path) == stamp && is_file(folder + "/build.ninja")) {
    return {};
  }
  ORRERY_TRY(detail::check_cmake(tools, runner));
  std::error_code ignored;
  std::filesystem::remove_all(folder, ignored);
  ORRERY_TRY_ASSIGN(const detail::ToolRun run, runner.run(tools.cmake, std::move(arguments)));
  return run.succeeded ? write_file(stamp_path, stamp)
                       : fail(detail::build_error(project.folder.path(), run.text));
}

void add_native_sources(const std::string& root, const std::string& folder,
                        std::vector<std::string>& found) {
  static constexpr std::string_view extensions[] = {".c",  ".cc",  ".cpp", ".cxx", ".h",
                                                    ".hh", ".hpp", ".hxx", ".inc"};
  for (const std::string& name : list_folder(format_text("{}/{}", root, folder))) {
    const std::string path = folder + name;
    const std::string absolute = format_text("{}/{}", root, path);
    if (name.starts_with('.') || is_engine_path(path) || path == "scripts" ||
        absolute_path(absolute) != absolute || is_file(absolute + "/CMakeCache.txt")) {
      continue;
    }
    if (is_folder(absolute)) {
      add_native_sources(root, path + '/', found);
    } else if (std::ranges::contains(extensions, std::string_view(file_extension(name)))) {
      found.push_back(path);
    }
  }
}

}  // namespace

bool has_native_game(const Project& project) {
  return project.folder.read("CMakeLists.txt").value_or("").contains("orrery_add_game");
}

std::vector<std::string> native_game_sources(const Project& project) {
  std::vector<std::string> found;
  if (has_native_game(project)) {
    add_native_sources(project.folder.path(), "", found);
  }
  std::ranges::sort(found);
  return found;
}

Result<std::optional<NativeBuild>> build_native_game(const Project& project, NativeProgram program,
                                                     const NativeBuildOptions& options) {
  if (!has_native_game(project)) {
    return std::nullopt;
  }
  ORRERY_TRY(require_trust(project, "the C++ game"));
  if (project.cache_folder().empty()) {
    return fail("read_only", "the C++ game is built in the project's cache, which is not in use")
        .hint("Leave --safe-mode out. A project from a newer Orrery needs that Orrery.");
  }
  const std::string programs =
      options.program_folder.empty() ? programs_folder() : options.program_folder;
  ORRERY_TRY_ASSIGN(const std::string package, find_package_folder(programs));
  const std::string cache = game_cache(project);
  ORRERY_TRY_ASSIGN(const File lock, lock_game_cache(cache, options.cancel));
  detail::ToolRunner runner(programs, cache, options.log, options.cancel);
  ORRERY_TRY_ASSIGN(const detail::BuildTools tools, detail::find_build_tools(programs, runner));
  ORRERY_TRY(configure_game(project, package, tools, runner));
  ORRERY_TRY_ASSIGN(const detail::ToolRun run,
                    runner.run(tools.ninja, {"-C", "build", std::string(target_of(program))}));
  if (!run.succeeded) {
    return fail(detail::build_error(project.folder.path(), run.text));
  }
  return NativeBuild{built_program(project, program), tools.compiler_name, tools.compiler_version};
}

std::string last_native_game(const Project& project) {
  const std::string program = built_program(project, NativeProgram::project);
  return !project.cache_folder().empty() && is_trusted(project) && is_file(program) ? program : "";
}

}  // namespace orrery
