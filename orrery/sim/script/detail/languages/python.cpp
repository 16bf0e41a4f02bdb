// Python's adapter. Its host is sdk/python/orrery/_host.py, which loads the bridge with ctypes.

#include <orrery/base/core/text.hpp>
#include <orrery/sim/script/detail/languages/python_bindings.hpp>

namespace orrery::detail {
namespace {

/// As -I would have it, but that ignores PYTHONHASHSEED, and the environment is ours already. It
/// sees the packages of its own installation and not the user's, and writes no bytecode.
ProcessOptions isolated_python(const BuildSite& site, std::vector<std::string> arguments) {
  ProcessOptions options{.program = site.toolchain.path("python"),
                         .arguments = {"-s", "-P", "-B", "-X", "utf8"},
                         .environment = {"PYTHONHASHSEED=0"}};
  options.arguments.append_range(std::move(arguments));
  return options;
}

Result<Toolchain> probe_python(const Tools& tools) {
  const std::string python = tools.find({"python3", "python"});
  if (python.empty()) {
    return missing_tool("python3");
  }
  ORRERY_TRY_ASSIGN(std::string version,
                    tool_version(tools, {.program = python, .arguments = {"--version"}}));
  if (!is_at_least(version, 3, 12)) {
    return fail("missing_toolchain", "{} is Python {}, and scripts need 3.12", python, version);
  }
  return Toolchain{std::move(version), {{"python", python}}};
}

/// The files never change, and are moved, so their bytecode is not checked against them.
Result<> prepare_python(const BuildSite& site) {
  ProcessOptions options = isolated_python(
      site, {"-m", "compileall", "-q", "--invalidation-mode", "unchecked-hash", "orrery"});
  options.folder = site.sdk;
  return run_compiler(site.tools, std::move(options));
}

Result<> check_python_syntax(const BuildSite& site) {
  ProcessOptions options = isolated_python(site, {"-W", "ignore", site.sdk + "/check_syntax.py"});
  options.arguments.append_range(site.sources);
  options.folder = site.folder;
  return run_compiler(site.tools, std::move(options));
}

ProcessOptions python_host(const BuildSite& site) {
  constexpr const char* start =
      "import sys; sys.path.insert(0, sys.argv[1]); from orrery._host import main; "
      "main(sys.argv[2])";
  return isolated_python(site, {"-c", start, site.sdk, site.bridge()});
}

std::vector<TextFile> python_editor_files(std::string_view sdk) {
  return {
      {"pyrightconfig.json",
       format_text("{{\n  \"pythonVersion\": \"3.12\",\n  \"extraPaths\": [\"{}\"]\n}}\n", sdk)},
      {".mypy.ini", format_text("[mypy]\nmypy_path = {}\n", sdk)}};
}

}  // namespace

Language python_language() {
  return {.name = "python",
          .title = "Python",
          .extensions = {".py"},
          .typed_state = true,
          .install_hint = "Install Python 3.12 or later, and put python3 on the PATH.",
          .starter = R"(from dataclasses import dataclass

import orrery


# What is in it shows in the inspector, and is saved, forked and rewound with the world.
@dataclass
class NAMEState:
    age: float = 0.0


class NAME(orrery.Script):
    state = NAMEState()

    def on_create(self) -> None:
        """Before its first tick."""

    def fixed_update(self, dt: float) -> None:
        """On every tick."""
        self.state.age += dt
)",
          .probe = probe_python,
          .bindings = python_bindings,
          .editor_files = python_editor_files,
          .prepare = prepare_python,
          .compile = check_python_syntax,
          .host = python_host,
          .shipped_extensions = {".py", ".pyc"},
          .runtime = {"python", "Python", "python3", 3, 12, "--version"}};
}

}  // namespace orrery::detail
