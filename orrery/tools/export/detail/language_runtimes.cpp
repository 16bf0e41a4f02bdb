#include <orrery/base/files/files.hpp>
#include <orrery/base/files/folder.hpp>
#include <orrery/tools/export/detail/child.hpp>
#include <orrery/tools/export/detail/language_runtimes.hpp>

#include <algorithm>

namespace orrery::detail {
namespace {

/// Without its tests and tools, and without the modules that bring a large or a copyleft library.
bool is_shipped_python(std::string_view path) {
  static constexpr std::string_view left_out[] = {
      "__pycache__", "_crypt",   "_curses", "_curses_panel", "_dbm",          "_gdbm",
      "_hashlib",    "_sqlite3", "_ssl",    "_tkinter",      "curses",        "dist-packages",
      "ensurepip",   "idlelib",  "lib2to3", "nis",           "pydoc_data",    "readline",
      "sqlite3",     "test",     "tkinter", "turtledemo",    "site-packages", "venv"};
  const std::string_view name = file_name(path).substr(0, file_name(path).find('.'));
  return !std::ranges::contains(left_out, name) && !name.starts_with("config-") &&
         !name.starts_with("_test") && !name.starts_with("_sysconfigdata") &&
         name != "sitecustomize";
}

/// A host writes no bytecode, so without this each start would compile the modules that it loads.
constexpr const char* compile_python_startup = R"(
import os, py_compile, sys
sys.path.insert(0, sys.argv[1])
import orrery._host
library = os.path.dirname(os.__file__) + "/"
for name in sorted(sys.modules):
    path = getattr(sys.modules[name], "__file__", None) or ""
    if path.startswith(library) and path.endswith(".py"):
        py_compile.compile(path, dfile=path[len(library):], doraise=True,
                           invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH)
)";

Result<> add_python(Bundle& bundle, const ShippedBuild& build, const std::string& home,
                    const std::string& folder) {
  ORRERY_TRY_ASSIGN(std::string library,
                    run_to_success({.program = build.runtime,
                                    .arguments = {"-I", "-c", "import os; print(os.__file__)"}}));
  library = parent_path(library);
  ORRERY_TRY(bundle.add_folder(library, format_text("{}/lib/{}", home, file_name(library)),
                               home + "/lib", &is_shipped_python));
  return run_to_success({.program = format_text("{}/{}", folder, build.bundled_runtime),
                         .arguments = {"-s", "-P", "-B", "-c", compile_python_startup,
                                       format_text("{}/{}", folder, build.sdk)},
                         .environment = {"PYTHONHASHSEED=0"}})
      .transform([](const std::string&) {});
}

}  // namespace

Result<> add_language_runtime(Bundle& bundle, const ShippedBuild& build,
                              const std::string& folder) {
  const std::string program = absolute_path(build.runtime);
  const std::string bin = parent_path(build.bundled_runtime);
  const std::string home = parent_path(bin);
  if (build.language == "csharp") {
    return bundle.add_folder(parent_path(program), bin, home + "/lib", [](std::string_view path) {
      return path == "dotnet" || path == "shared" || path.starts_with("host") ||
             (path.starts_with("shared/Microsoft.NETCore.App") &&
              !path.ends_with("libcoreclrtraceptprovider.so"));
    });
  }
  if (build.language == "java") {
    // The runtime's own libraries for windows, sound and fonts would bring all of a desktop's.
    return bundle.add_folder(
        parent_path(parent_path(program)), home, home + "/lib", [](std::string_view path) {
          static constexpr std::string_view wanted[] = {"bin",
                                                        "bin/java",
                                                        "lib",
                                                        "lib/jvm.cfg",
                                                        "lib/libjava.so",
                                                        "lib/libjimage.so",
                                                        "lib/libjli.so",
                                                        "lib/libjsvml.so",
                                                        "lib/libnet.so",
                                                        "lib/libnio.so",
                                                        "lib/libsyslookup.so",
                                                        "lib/libverify.so",
                                                        "lib/libzip.so",
                                                        "lib/modules",
                                                        "lib/server",
                                                        "lib/server/classes.jsa",
                                                        "lib/server/libjvm.so",
                                                        "lib/tzdb.dat"};
          return std::ranges::contains(wanted, path) || path.starts_with("conf");
        });
  }
  ORRERY_TRY(bundle.add_binary(program, build.bundled_runtime, home + "/lib"));
  return build.language == "python" ? add_python(bundle, build, home, folder) : Result<>();
}

}  // namespace orrery::detail
