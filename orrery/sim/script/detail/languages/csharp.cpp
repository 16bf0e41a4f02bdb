// C#'s adapter. It runs Roslyn itself, since MSBuild takes seconds longer and wants a home folder.

#include <orrery/base/files/files.hpp>
#include <orrery/base/files/folder.hpp>
#include <orrery/sim/script/detail/languages/build_cache.hpp>
#include <orrery/sim/script/detail/languages/code_text.hpp>
#include <orrery/sim/script/detail/languages/managed.hpp>

#include <ranges>

namespace orrery::detail {
namespace {

constexpr int oldest_dotnet = 10;
// No file of a project starts with a dot, so these are free.
constexpr std::string_view csharp_assembly = ".built/Scripts.dll";
constexpr std::string_view csc_arguments = ".built/arguments.rsp";

/// The name of the folder with the highest version, such as "10.0.401"; empty if there is none.
std::string newest_dotnet_part(const std::string& folder) {
  const auto numbers = [](const std::string& version) {
    std::vector<std::uint64_t> parts;
    for (const auto part : std::views::split(version, '.')) {
      parts.push_back(parse_unsigned(std::string_view(part)).value_or(0));
    }
    return parts;
  };
  const std::vector<std::string> names = list_folder(folder);
  return names.empty() ? "" : std::ranges::max(names, {}, numbers);
}

Result<Toolchain> probe_dotnet(const Tools& tools) {
  const std::string found = tools.find({"dotnet"});
  if (found.empty()) {
    return missing_tool("dotnet");
  }
  const std::string dotnet = absolute_path(found);
  const std::string root = parent_path(dotnet);
  const std::string version = newest_dotnet_part(root + "/sdk");
  const std::string compiler = format_text("{}/sdk/{}/Roslyn/bincore/csc.dll", root, version);
  if (!is_at_least(version, oldest_dotnet) || !is_file(compiler)) {
    return missing_tool(
        format_text("a .NET SDK of version {} or later in {}", oldest_dotnet, root));
  }
  const std::string packs = root + "/packs/Microsoft.NETCore.App.Ref";
  const std::string pack = format_text("{}/{}/ref", packs, newest_dotnet_part(packs));
  const std::vector<std::string> frameworks = list_folder(pack);
  if (frameworks.empty()) {
    return missing_tool(format_text(".NET's targeting pack in {}", packs));
  }
  return Toolchain{version,
                   {{"dotnet", dotnet},
                    {"csc", compiler},
                    {"references", format_text("{}/{}", pack, frameworks.back())}}};
}

/// For a quick start, with no ICU, no diagnostic sockets and no threads for the collector.
std::vector<std::string> dotnet_environment() {
  return {"DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1",
          "DOTNET_EnableDiagnostics=0",
          "DOTNET_EnableWriteXorExecute=0",
          "DOTNET_TieredPGO=0",
          "DOTNET_gcServer=0",
          "DOTNET_gcConcurrent=0",
          "DOTNET_GCgen0size=1000000"};
}

Result<> run_csc(const BuildSite& site, const std::string& folder, CodeText arguments,
                 std::span<const std::string> sources) {
  arguments.line("-nologo -nostdlib -optimize -deterministic -nullable:enable -utf8output");
  arguments.line("-codepage:65001");
  const std::string& references = site.toolchain.path("references");
  for (const std::string& name : files_below(references, ".dll")) {
    arguments.line("-reference:\"{}/{}\"", references, name);
  }
  for (const std::string& source : sources) {
    arguments.line("\"./{}\"", source);
  }
  const TextFile file{std::string(csc_arguments), std::move(arguments).take()};
  ORRERY_TRY(write_files(folder, std::span(&file, 1)));
  return run_compiler(
      site.tools, {.program = site.toolchain.path("dotnet"),
                   .arguments = {"exec", site.toolchain.path("csc"), "-noconfig", "@" + file.path},
                   .environment = dotnet_environment(),
                   .folder = folder});
}

Result<> prepare_csharp(const BuildSite& site) {
  CodeText arguments;
  arguments.line("-target:exe -unsafe -out:Orrery.dll");
  return run_csc(site, site.sdk, std::move(arguments), files_below(site.sdk, ".cs"));
}

Result<> compile_csharp(const BuildSite& site) {
  // In a path map, a comma or an equals sign is written twice.
  std::string folder;
  for (const char letter : absolute_path(site.folder)) {
    folder.append(letter == ',' || letter == '=' ? 2 : 1, letter);
  }
  CodeText arguments;
  arguments.line("-target:library -debug:portable -warn:0 -out:{}", csharp_assembly);
  arguments.line(R"(-pathmap:"{}=." -reference:"{}/Orrery.dll")", folder, site.sdk);
  return run_csc(site, site.folder, std::move(arguments), site.sources);
}

ProcessOptions csharp_host(const BuildSite& site) {
  ProcessOptions options{
      .program = site.toolchain.path("dotnet"),
      .arguments = {"exec", site.sdk + "/Orrery.dll", site.bridge(), std::string(csharp_assembly)},
      .environment = dotnet_environment()};
  options.environment.push_back(
      format_text("DOTNET_GCHeapHardLimit={:x}", managed_heap_limit(site)));
  return options;
}

std::vector<TextFile> csharp_editor_files(std::string_view sdk) {
  return {
      {"Scripts.csproj", format_text(R"(<!-- For editors. The engine calls the compiler itself. -->
<Project>
  <PropertyGroup>
    <BaseIntermediateOutputPath>.orrery/dotnet/obj/</BaseIntermediateOutputPath>
    <BaseOutputPath>.orrery/dotnet/bin/</BaseOutputPath>
  </PropertyGroup>
  <Import Project="Sdk.props" Sdk="Microsoft.NET.Sdk" />
  <PropertyGroup>
    <TargetFramework>net10.0</TargetFramework>
    <Nullable>enable</Nullable>
    <NuGetAudit>false</NuGetAudit>
    <DefaultItemExcludes>$(DefaultItemExcludes);cache/**;temp/**</DefaultItemExcludes>
  </PropertyGroup>
  <ItemGroup>
    <ProjectReference Include="{}/Orrery.csproj" />
  </ItemGroup>
  <Import Project="Sdk.targets" Sdk="Microsoft.NET.Sdk" />
</Project>
)",
                                     sdk)}};
}

}  // namespace

Language csharp_language() {
  return {.name = "csharp",
          .title = "C#",
          .extensions = {".cs"},
          .typed_state = true,
          .install_hint = "Install the .NET SDK, version 10 or later, and put dotnet on the PATH.",
          .starter = R"(using Orrery;

public class NAME : Script
{
    // Fields show in the inspector, and are saved, forked and rewound with the world.
    public double Age = 0;

    // Before its first tick.
    public override void OnCreate()
    {
    }

    // On every tick.
    public override void FixedUpdate(double dt)
    {
        Age += dt;
    }
}
)",
          .probe = probe_dotnet,
          .bindings = csharp_bindings,
          .editor_files = csharp_editor_files,
          .prepare = prepare_csharp,
          .compile = compile_csharp,
          .host = csharp_host,
          .shipped_extensions = {".dll", ".pdb", ".json"},
          .runtime = {"dotnet", "the .NET runtime", "dotnet", oldest_dotnet}};
}

}  // namespace orrery::detail
