#include <orrery/base/core/embedded.hpp>
#include <orrery/base/files/export_folder.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/base/platform/system.hpp>
#include <orrery/sim/script/script_host.hpp>
#include <orrery/tools/bundle/archive.hpp>
#include <orrery/tools/export/detail/language_runtimes.hpp>
#include <orrery/tools/export/detail/runtime.hpp>

#include <set>

namespace orrery::detail {

std::span<const EmbeddedFile> engine_licence();

namespace {

std::vector<std::string_view> helpers_for(const ScriptHost& scripts, const ExportTarget& target,
                                          const GameContent& content) {
  std::vector<std::string_view> helpers = {"orrery-crash-handler"};
  if (!target.headless) {
    helpers.emplace_back("orrery-gpu-probe");
  }
  const auto is_native = [](const ShippedBuild& build) { return build.runtime.empty(); };
  const auto is_hosted = [&](const std::string& language) { return scripts.hosts(language); };
  if (std::ranges::any_of(content.builds, is_native) ||
      std::ranges::any_of(content.sandboxed, is_hosted)) {
    helpers.emplace_back("orrery-script-host");
  }
  if (!std::ranges::all_of(content.builds, is_native)) {
    helpers.emplace_back("liborrery-bridge.so");
  }
  return helpers;
}

Result<> add_builds(Bundle& bundle, const ExportTarget& target, const GameContent& content,
                    const std::string& folder) {
  // Two builds of one language share its bindings, and its runtime.
  std::set<std::string_view> added;
  for (const ShippedBuild& build : content.builds) {
    for (const auto& [source, path] : build.files) {
      if (added.insert(path).second) {
        ORRERY_TRY(file_extension(path) == ".so"
                       ? bundle.add_binary(source, path, std::string(game_libraries))
                       : bundle.add_file(source, path));
      }
    }
    if (!build.runtime.empty() && target.bundles(build.language) &&
        added.insert(build.language).second) {
      ORRERY_TRY(add_language_runtime(bundle, build, folder));
    }
  }
  return {};
}

/// The texts take more than a megabyte as they are, so they go in an archive.
Result<> write_licences(std::span<const ThirdParty> parties, const std::string& folder,
                        const std::string& scratch) {
  std::string notices =
      "This game is made with Orrery, which is under the MIT licence, and holds the work below.\n"
      "The texts of the licences are in licences.tar.gz. A library in lib/ may be replaced by\n"
      "another build of it.\n\n";
  const std::string texts = scratch + "/licences";
  ORRERY_TRY(write_file(texts + "/orrery/LICENSE", engine_licence().front().bytes));
  for (const ThirdParty& party : parties) {
    notices += format_text("{} {}: {}\n", party.name, party.version, party.licence);
    for (const LicenceText& text : party.texts) {
      ORRERY_TRY(write_file(format_text("{}/{}/{}", texts, party.name, text.name), text.text));
    }
  }
  ORRERY_TRY(write_archive(texts, "licences", folder + "/licences.tar.gz"));
  return write_file(folder + "/NOTICES.txt", notices);
}

}  // namespace

Result<std::vector<ThirdParty>> stage_runtime(const Session& session, const std::string& program,
                                              const ExportTarget& target,
                                              const GameContent& content, const std::string& folder,
                                              const std::string& scratch) {
  const std::string libraries(game_libraries);
  Bundle bundle(folder);
  ORRERY_TRY(bundle.add_binary(program, std::string(game_program), libraries));
  ORRERY_TRY(bundle.credit_engine(program));
  const auto& scripts = session.document().world.services().get<ScriptHost>();
  for (const std::string_view helper : helpers_for(scripts, target, content)) {
    ORRERY_TRY(bundle.add_binary(format_text("{}/{}", programs_folder(), helper),
                                 format_text("{}/{}", libraries, helper), libraries));
  }
  ORRERY_TRY(add_builds(bundle, target, content, folder));
  ORRERY_TRY(write_licences(bundle.third_parties(), folder, scratch));
  return bundle.third_parties();
}

}  // namespace orrery::detail
