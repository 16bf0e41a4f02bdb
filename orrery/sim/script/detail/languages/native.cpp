// The adapters of C and C++. A build is one shared library, which orrery-script-host loads.

#include <orrery/base/core/hash.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/sim/script/detail/languages/build_cache.hpp>
#include <orrery/sim/script/detail/languages/native.hpp>

#include <ranges>
#include <thread>

namespace orrery::detail {
namespace {

constexpr std::string_view library_name = "scripts.so";

template <bool Cpp>
Result<Toolchain> probe_native(const Tools& tools) {
  const std::string compiler = find_compiler(tools, Cpp);
  if (compiler.empty()) {
    return missing_tool(Cpp ? "clang++ or g++" : "clang or gcc");
  }
  ORRERY_TRY_ASSIGN(std::string version, tool_version(tools, {compiler, {"-dumpversion"}}));
  if (!is_at_least(version, file_name(compiler).starts_with("clang") ? 16 : 12)) {
    return fail("missing_toolchain", "{} is version {}, which is too old", compiler, version);
  }
  return Toolchain{std::move(version), {{"compiler", compiler}}};
}

template <bool Cpp>
ProcessOptions compile_command(const BuildSite& site, const std::string& source,
                               const std::string& object) {
  return {.program = site.toolchain.path("compiler"),
          .arguments = {Cpp ? "-std=c++20" : "-std=c17", "-O2", "-fPIC", "-fvisibility=hidden",
                        // For the same result on every machine, as far as flags can give that.
                        "-ffp-contract=off", "-fno-math-errno", "-fwrapv",
                        "-ftrivial-auto-var-init=zero",
                        // For a stack that has every caller, with its line.
                        "-gdwarf-4", "-g1", "-fno-optimize-sibling-calls",
                        Cpp ? "-Werror=return-type" : "-Werror=incompatible-pointer-types",
                        // So that an export does not depend on where the cache is.
                        "-fmacro-prefix-map=" + site.sdk + "=.", "-isystem", site.sdk, "-iquote",
                        ".", "-c", source, "-o", object},
          .folder = site.folder.empty() ? site.sdk : site.folder};
}

template <bool Cpp>
std::vector<std::string> sdk_sources() {
  return Cpp ? std::vector<std::string>{"module.cpp"}
             : std::vector<std::string>{"module.c", "values.c"};
}

template <bool Cpp>
Result<> prepare_native(const BuildSite& site) {
  for (const std::string& source : sdk_sources<Cpp>()) {
    ORRERY_TRY(run_compiler(site.tools, compile_command<Cpp>(site, source, source + ".o")));
  }
  return {};
}

/// Of all that a source may depend on: the SDK, and the files that it or they mention by name.
std::uint64_t object_key(const BuildSite& site, const std::map<std::string, std::string>& texts,
                         const std::string& source) {
  std::uint64_t key = hash_text(site.sdk);
  std::vector<std::string_view> reached = {source};
  for (std::size_t i = 0; i < reached.size(); ++i) {
    const std::string& text = texts.at(std::string(reached[i]));
    key = hash_text(text, hash_text(reached[i], key));
    for (const std::string& other : site.sources) {
      if (!std::ranges::contains(reached, other) && text.contains(file_name(other))) {
        reached.emplace_back(other);
      }
    }
  }
  return key;
}

/// Objects are kept beside the SDK, under the hash of what went into them.
template <bool Cpp>
Result<std::string> object_of(const BuildSite& site,
                              const std::map<std::string, std::string>& texts,
                              const std::string& source) {
  const auto compile = [&](const std::string& folder) {
    // A name that starts like an option must not be read as one.
    const std::string safe =
        source.starts_with('-') || source.starts_with('@') ? "./" + source : source;
    return run_compiler(site.tools, compile_command<Cpp>(site, safe, folder + "/object.o"));
  };
  return cached_folder(parent_path(site.sdk), "object", object_key(site, texts, source), compile)
      .transform([](const std::string& folder) { return folder + "/object.o"; });
}

template <bool Cpp>
Result<> compile_native(const BuildSite& site) {
  std::map<std::string, std::string> texts;
  std::vector<std::string> units;
  for (const std::string& source : site.sources) {
    ORRERY_TRY_ASSIGN(texts[source], read_file(site.folder + "/" + source));
    if (language_of(source) != nullptr) {
      units.push_back(source);
    }
  }
  std::vector<Result<std::string>> objects(units.size());
  {
    // They only wait for compilers, so they are not jobs of the scheduler's.
    std::atomic<std::size_t> next = 0;
    std::vector<std::jthread> waiters(
        std::min<std::size_t>(units.size(), std::max(std::thread::hardware_concurrency(), 1U)));
    for (std::jthread& waiter : waiters) {
      waiter = std::jthread([&] {
        for (std::size_t i = next++; i < units.size(); i = next++) {
          objects[i] = object_of<Cpp>(site, texts, units[i]);
        }
      });
    }
  }
  ProcessOptions link{.program = site.toolchain.path("compiler"),
                      .arguments = {"-shared", "-Wl,--no-undefined,--build-id=none", "-o",
                                    std::string(library_name)},
                      .folder = site.folder};
  for (const Result<std::string>& object : objects) {
    ORRERY_TRY_ASSIGN(link.arguments.emplace_back(), object);
  }
  for (const std::string& source : sdk_sources<Cpp>()) {
    link.arguments.push_back(format_text("{}/{}.o", site.sdk, source));
  }
  link.arguments.emplace_back("-lm");
  return run_compiler(site.tools, std::move(link));
}

ProcessOptions native_host(const BuildSite& site) {
  return {site.programs + "/orrery-script-host", {format_text("./{}", library_name)}};
}

/// addr2line prints a function and then a place, for each call and each that was inlined in it.
void name_native_frames(const BuildSite& site, std::span<const std::uint64_t> addresses,
                        Error& error) {
  ProcessOptions options{
      .program = site.tools.find({"addr2line", "llvm-addr2line"}),
      .arguments = {"--functions", "--demangle", "--inlines", "--exe", std::string(library_name)},
      .folder = site.folder};
  for (const std::uint64_t address : addresses) {
    options.arguments.push_back(to_hex(address));
  }
  const std::string text = site.tools.run(std::move(options)).value_or(ToolOutput()).text;
  std::string_view function;
  for (const auto part : std::views::split(text, '\n')) {
    const std::string_view line =
        std::string_view(part).substr(0, std::string_view(part).find(" (discriminator"));
    const std::string_view file = line.substr(0, line.rfind(':'));
    const auto number = parse_unsigned(line.substr(std::min(file.size() + 1, line.size())));
    const auto source = std::ranges::find_if(
        site.sources, [&](const std::string& path) { return file.ends_with("/" + path); });
    // The SDK's macros expand in a script's file.
    if (number > 0U && source != site.sources.end() && !function.contains("or_run_script") &&
        !function.contains("orrery_script_") && !function.contains("__invoke")) {
      add_frame(error, *source, static_cast<int>(*number),
                function.substr(0, function.find('(', 1)));
    }
    function = line;
  }
}

std::vector<TextFile> clangd_settings(std::string_view sdk) {
  // clangd takes a relative path from compile_flags.txt's folder. The two SDKs' files differ in
  // name.
  const std::string both = parent_path(sdk);
  return {{"compile_flags.txt", format_text("-isystem{0}/c\n-isystem{0}/cpp\n-iquote.\n", both)},
          {".clangd",
           "If:\n  PathMatch: .*\\.(cc|cpp|cxx|hpp|hh)\nCompileFlags:\n  Add: [-std=c++20]\n"}};
}

}  // namespace

Language c_language() {
  return {
      .name = "c",
      .title = "C",
      .extensions = {".c"},
      .other_extensions = {".h", ".inc"},
      .typed_state = true,
      .install_hint =
          "Install Clang 16 or GCC 12, or later: 'apt install gcc', or 'micromamba install gcc'.",
      .starter = R"(#include <orrery.h>

// It shows in the inspector, and is saved, forked and rewound with the world.
typedef struct {
  double age;
} NAME;

static void fixed_update(NAME* state, double dt) {
  state->age += dt;
}

OR_SCRIPT(NAME, .state = {OR_FIELD(age)}, .fixed_update = fixed_update)
)",
      .probe = probe_native<false>,
      .bindings = c_bindings,
      .editor_files = clangd_settings,
      .prepare = prepare_native<false>,
      .compile = compile_native<false>,
      .host = native_host,
      .name_frames = name_native_frames,
      .shipped_extensions = {".so"}};
}

Language cpp_language() {
  return {
      .name = "cpp",
      .title = "C++",
      .extensions = {".cpp", ".cc", ".cxx"},
      .other_extensions = {".h", ".hpp", ".hh", ".hxx", ".inc"},
      .typed_state = true,
      .install_hint =
          "Install Clang 16 or GCC 12, or later: 'apt install g++', or 'micromamba install gxx'.",
      .starter = R"(#include <orrery.hpp>

struct NAME : orrery::sdk::Script {
  // It shows in the inspector, and is saved, forked and rewound with the world.
  double age = 0;
  ORRERY_STATE(age)

  void fixed_update(double dt) { age += dt; }
};

ORRERY_SCRIPT(NAME)
)",
      .probe = probe_native<true>,
      .bindings = cpp_bindings,
      .editor_files = clangd_settings,
      .prepare = prepare_native<true>,
      .compile = compile_native<true>,
      .host = native_host,
      .name_frames = name_native_frames,
      .shipped_extensions = {".so"}};
}

}  // namespace orrery::detail
