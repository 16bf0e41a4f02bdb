// Java's adapter.

#include <orrery/base/files/files.hpp>
#include <orrery/sim/script/detail/languages/build_cache.hpp>
#include <orrery/sim/script/detail/languages/code_text.hpp>
#include <orrery/sim/script/detail/languages/managed.hpp>

namespace orrery::detail {
namespace {

constexpr int oldest_java = 25;
// No file of a project starts with a dot, so these are free.
constexpr std::string_view java_classes = ".built/classes";
constexpr std::string_view javac_arguments = ".built/arguments.txt";

/// For a quick start, with no threads for the collector and no files left anywhere.
std::vector<std::string> jvm_flags() {
  return {"-XX:+UseSerialGC",
          "-XX:-UsePerfData",
          "-XX:+DisableAttachMechanism",
          "-XX:+SuppressFatalErrorMessage",
          "-XX:-CreateCoredumpOnCrash",
          "-Duser.language=en",
          "-Duser.country=",
          "-Duser.timezone=UTC"};
}

Result<Toolchain> probe_java(const Tools& tools) {
  const std::string javac = tools.find({"javac"});
  const std::string folder = javac.empty() ? "" : parent_path(absolute_path(javac));
  if (javac.empty() || !is_file(folder + "/java")) {
    return missing_tool("a JDK, with javac and java,");
  }
  ProcessOptions asking{.program = folder + "/java", .arguments = jvm_flags()};
  asking.arguments.emplace_back("--full-version");
  ORRERY_TRY_ASSIGN(const std::string version, tool_version(tools, asking));
  if (!is_at_least(version, oldest_java)) {
    return missing_tool(
        format_text("a JDK of version {} or later (there is {})", oldest_java, version));
  }
  return Toolchain{version, {{"java", asking.program}, {"javac", folder + "/javac"}}};
}

Result<> run_javac(const BuildSite& site, const std::string& folder, std::string class_path,
                   std::span<const std::string> sources) {
  CodeText list;
  for (const std::string& source : sources) {
    std::string escaped;
    for (const char letter : source) {
      escaped += letter == '"' || letter == '\\' ? std::string{'\\', letter} : std::string{letter};
    }
    list.line("\"./{}\"", escaped);
  }
  const TextFile file{std::string(javac_arguments), std::move(list).take()};
  ORRERY_TRY(write_files(folder, std::span(&file, 1)));
  ORRERY_TRY(make_folder(format_text("{}/{}", folder, java_classes)));
  // Joining strings inline spares each host the linking of a call site for each.
  ProcessOptions options{
      .program = site.toolchain.path("javac"),
      .arguments = {"-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8", "-g", "-nowarn",
                    "-proc:none", "-XDstringConcat=inline", "-d", std::string(java_classes), "-cp",
                    std::move(class_path), "@" + file.path},
      .folder = folder};
  for (const std::string& flag : jvm_flags()) {
    options.arguments.push_back("-J" + flag);
  }
  return run_compiler(site.tools, std::move(options));
}

Result<> prepare_java(const BuildSite& site) {
  return run_javac(site, site.sdk, std::string(java_classes), files_below(site.sdk, ".java"));
}

Result<> compile_java(const BuildSite& site) {
  return run_javac(site, site.folder, format_text("{}/{}", site.sdk, java_classes), site.sources);
}

ProcessOptions java_host(const BuildSite& site) {
  ProcessOptions options{.program = site.toolchain.path("java"), .arguments = jvm_flags()};
  options.arguments.append_range(std::initializer_list<std::string>{
      "-Xms16m", format_text("-Xmx{}m", std::max<std::size_t>(managed_heap_limit(site) >> 20, 16)),
      "-XX:-OmitStackTraceInFastThrow", "--enable-native-access=ALL-UNNAMED",
      "-Dorrery.bridge=" + site.bridge(), "-cp", format_text("{0}/{1}:{1}", site.sdk, java_classes),
      "orrery.Host", std::string(java_classes)});
  return options;
}

/// An Eclipse project, which IntelliJ IDEA and the Java language server read too.
std::vector<TextFile> java_editor_files(std::string_view sdk) {
  return {{".project", R"(<?xml version="1.0" encoding="UTF-8"?>
<projectDescription>
  <name>scripts</name>
  <buildSpec><buildCommand><name>org.eclipse.jdt.core.javabuilder</name></buildCommand></buildSpec>
  <natures><nature>org.eclipse.jdt.core.javanature</nature></natures>
</projectDescription>
)"},
          {".classpath", format_text(R"(<?xml version="1.0" encoding="UTF-8"?>
<classpath>
  <classpathentry kind="src" path="scripts"/>
  <classpathentry kind="src" path="{}"/>
  <classpathentry kind="con" path="org.eclipse.jdt.launching.JRE_CONTAINER"/>
  <classpathentry kind="output" path=".orrery/java"/>
</classpath>
)",
                                     sdk)}};
}

}  // namespace

Language java_language() {
  return {.name = "java",
          .title = "Java",
          .extensions = {".java"},
          .typed_state = true,
          .install_hint = "Install a JDK, version 25 or later, and put javac on the PATH.",
          .starter = R"(import orrery.*;

class NAME extends Script {
  // Fields show in the inspector, and are saved, forked and rewound with the world.
  double age = 0;

  // Before its first tick.
  @Override
  public void onCreate() {}

  // On every tick.
  @Override
  public void fixedUpdate(double dt) {
    age += dt;
  }
}
)",
          .probe = probe_java,
          .bindings = java_bindings,
          .editor_files = java_editor_files,
          .prepare = prepare_java,
          .compile = compile_java,
          .host = java_host,
          .shipped_extensions = {".class"},
          .runtime = {"java", "Java", "java", oldest_java, 0, "--version"}};
}

}  // namespace orrery::detail
