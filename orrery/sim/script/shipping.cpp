#include <orrery/base/files/files.hpp>
#include <orrery/sim/script/detail/languages/managed.hpp>
#include <orrery/sim/script/detail/languages/shipped_site.hpp>
#include <orrery/sim/script/detail/scripting.hpp>
#include <orrery/sim/script/shipping.hpp>
#include <orrery/world/assets/assets.hpp>
#include <orrery/world/ecs/services.hpp>

namespace orrery {
namespace {

void add_shipped_files(const detail::Language& language, const std::string& from,
                       const std::string& to, ShippedBuild& build) {
  for (const std::string& path : detail::files_below(from, "")) {
    if (std::ranges::contains(language.shipped_extensions, file_extension(path))) {
      build.files.emplace_back(format_text("{}/{}", from, path), format_text("{}/{}", to, path));
    }
  }
}

}  // namespace

Result<ShippedBuild> build_for_shipping(const Registry& registry, const Services& services,
                                        std::string_view path) {
  const detail::Language& language = *detail::language_of(path);
  detail::Builds& builds = services.get<ScriptHost>().scripting().foundry->builds;
  ORRERY_TRY_ASSIGN(const auto made, builds.plan(language, path, services.get<Assets>(), registry));
  const Result<detail::BuildSite> site = made->site();
  if (!site) {
    return fail(
        detail::finish_error(site.error(), {.path = std::string(path), .language = &language}));
  }
  ShippedBuild build{.language = std::string(language.name),
                     .version = site->toolchain.version,
                     .sdk = detail::shipped_sdk_folder(language)};
  for (const auto& [source, text] : made->sources()) {
    build.sources.push_back(source);
  }
  add_shipped_files(language, site->sdk, build.sdk, build);
  add_shipped_files(language, site->folder,
                    detail::shipped_build_folder(language, detail::top_folder(path)), build);
  if (!language.runtime.key.empty()) {
    build.runtime = site->toolchain.path(language.runtime.key);
    build.bundled_runtime = detail::bundled_runtime(language);
    build.requirement = detail::runtime_requirement(language, build.version);
  }
  return build;
}

std::string sandbox_version(std::string_view language) {
  const auto found = std::ranges::find(detail::languages(), language, &detail::Language::name);
  return found->probe(detail::SystemTools("")).value_or(detail::Toolchain()).version;
}

}  // namespace orrery
