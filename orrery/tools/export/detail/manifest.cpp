#include <orrery/base/core/version.hpp>
#include <orrery/base/platform/file.hpp>
#include <orrery/base/platform/system.hpp>
#include <orrery/host/pack/pack_profile.hpp>
#include <orrery/sim/script/sdk.hpp>
#include <orrery/tools/export/detail/cooking.hpp>
#include <orrery/tools/export/detail/destination.hpp>
#include <orrery/tools/export/detail/manifest.hpp>

#include <set>

namespace orrery::detail {
namespace {

std::string engine_compiler() {
#ifdef __clang__
  return format_text("Clang {}.{}.{}", __clang_major__, __clang_minor__, __clang_patchlevel__);
#else
  return format_text("GCC {}.{}.{}", __GNUC__, __GNUC_MINOR__, __GNUC_PATCHLEVEL__);
#endif
}

Value toolchains_of(const Ingredients& made) {
  Value versions = Value::object({{"orrery", engine_version()}, {"engine", engine_compiler()}});
  if (!made.game_compiler.empty()) {
    versions.set("game", made.game_compiler);
  }
  for (const std::string& language : made.content.sandboxed) {
    versions.set(language, sandbox_version(language));
  }
  for (const ShippedBuild& build : made.content.builds) {
    versions.set(build.language, build.version);
  }
  return versions;
}

Value requirements_of(const Ingredients& made) {
  std::vector<Value> needs = {"x86-64 Linux with AVX2, and glibc 2.28 or later"};
  if (!made.plan.target.headless) {
    needs.emplace_back("X11 or Wayland, and a Vulkan or OpenGL driver");
  }
  for (const ShippedBuild& build : made.content.builds) {
    if (!build.runtime.empty() && !made.plan.target.bundles(build.language) &&
        !std::ranges::contains(needs, Value(build.requirement))) {
      needs.emplace_back(build.requirement);
    }
  }
  return Value::array(std::move(needs));
}

Value capabilities_of(const Ingredients& made) {
  std::set<std::string> languages(std::from_range, made.content.sandboxed);
  for (const ShippedBuild& build : made.content.builds) {
    languages.insert(build.language);
  }
  const bool packs = std::ranges::any_of(made.content.listing.items(), [](const Value& entry) {
    return entry["path"].as_string() == pack_profile_path;
  });
  return Value::object(
      {{"window", !made.plan.target.headless},
       {"control_port", made.plan.profile.control ? "when asked" : "never"},
       {"content_packs", packs},
       {"native_code", !made.content.builds.empty() || !made.game_compiler.empty()},
       {"scripts", Value::array(std::vector<Value>(languages.begin(), languages.end()))}});
}

}  // namespace

Result<Value> make_manifest(const Ingredients& ingredients, const std::string& folder) {
  Value files = Value::array();
  std::uint64_t total = 0;
  for (const std::string& path : all_files_in(folder)) {
    const std::string absolute = format_text("{}/{}", folder, path);
    ORRERY_TRY_ASSIGN(const std::string digest, sha256_of_file(absolute));
    const std::uint64_t size = stamp_file(absolute).value_or(FileStamp()).size;
    files.push(Value::object({{"path", path}, {"size", size}, {"sha256", digest}}));
    total += size;
  }
  Value licences = Value::array();
  for (const ThirdParty& party : ingredients.third_parties) {
    licences.push(Value::object(
        {{"name", party.name}, {"version", party.version}, {"licence", party.licence}}));
  }
  return Value::object({{"game", ingredients.project.name},
                        {"game_id", ingredients.project.id},
                        {"target", ingredients.plan.target_name},
                        {"profile", ingredients.plan.profile_name},
                        {"size", total},
                        {"requirements", requirements_of(ingredients)},
                        {"capabilities", capabilities_of(ingredients)},
                        {"toolchains", toolchains_of(ingredients)},
                        {"licences", licences},
                        {"content", ingredients.content.listing},
                        {"files", files}});
}

}  // namespace orrery::detail
