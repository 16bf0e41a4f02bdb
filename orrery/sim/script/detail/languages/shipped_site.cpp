#include <orrery/base/core/hash.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/sim/script/detail/languages/shipped_site.hpp>

namespace orrery::detail {

std::string shipped_sdk_folder(const Language& language) {
  return format_text("scripts/{}/sdk", language.name);
}

std::string shipped_build_folder(const Language& language, std::string_view top_folder) {
  return format_text("scripts/{}/{}", language.name, to_hex(hash_text(top_folder)));
}

std::string bundled_runtime(const Language& language) {
  return format_text("runtimes/{}/bin/{}", language.name, language.runtime.program);
}

std::string runtime_requirement(const Language& language, std::string_view version) {
  const Language::Runtime& runtime = language.runtime;
  const std::string wanted = runtime.exact ? std::string(version.substr(0, version.rfind('.')))
                             : runtime.minor > 0
                                 ? format_text("{}.{} or later", runtime.major, runtime.minor)
                                 : format_text("{} or later", runtime.major);
  return format_text("{} {}, as {} on the PATH", runtime.title, wanted, runtime.program);
}

Result<Toolchain> find_runtime(const Language& language, const std::string& game_folder,
                               const Tools& tools) {
  const Language::Runtime& runtime = language.runtime;
  if (runtime.key.empty()) {
    return Toolchain();
  }
  std::string program = format_text("{}/{}", game_folder, bundled_runtime(language));
  if (!is_file(program)) {
    program = tools.find({runtime.program});
    const auto is_fit = [&] {
      const ProcessOptions asking{program, {std::string(runtime.version_flag)}};
      return runtime.version_flag.empty() ||
             is_at_least(tool_version(tools, asking).value_or(""), runtime.major, runtime.minor);
    };
    if (program.empty() || !is_fit()) {
      return fail("missing_toolchain", "this game needs {}, and {}", runtime.title,
                  program.empty() ? "there is none" : program + " is too old")
          .hint(format_text("Install it, and put {} on the PATH. The game's manifest.json has the "
                            "version, under \"requirements\".",
                            runtime.program));
    }
  }
  return Toolchain{.paths = {{std::string(runtime.key), program}}};
}

}  // namespace orrery::detail
