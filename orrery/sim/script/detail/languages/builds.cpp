#include <orrery/base/core/embedded.hpp>
#include <orrery/base/core/hash.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/base/files/unique_name.hpp>
#include <orrery/base/platform/file.hpp>
#include <orrery/base/platform/system.hpp>
#include <orrery/sim/script/detail/languages/build_cache.hpp>
#include <orrery/sim/script/detail/languages/builds.hpp>
#include <orrery/sim/script/detail/languages/shipped_site.hpp>
#include <orrery/world/assets/assets.hpp>

namespace orrery::detail {

std::span<const EmbeddedFile> sdk_files();

namespace {

constexpr std::string_view package_scheme = "package://";
constexpr std::string_view packages_in_build = "_packages/";
constexpr std::size_t most_recent_builds = 16;
constexpr std::size_t most_sources = 10'000;
constexpr int deepest_folder = 16;

Result<> discover_sources(const Language& language, const Assets& assets, const std::string& folder,
                          int levels, Sources& sources) {
  ORRERY_TRY_ASSIGN(const std::string absolute,
                    assets.folder().resolve(folder.empty() ? "." : folder));
  for (const std::string& name : list_folder(absolute)) {
    const std::string extension = file_extension(name);
    if (name.starts_with('.')) {
      continue;
    }
    if (is_folder(format_text("{}/{}", absolute, name))) {
      // One that cannot be entered, such as a link out of the project, holds none of its files.
      if (levels > 0 && assets.folder().resolve(folder + name)) {
        ORRERY_TRY(discover_sources(language, assets, folder + name + "/", levels - 1, sources));
      }
    } else if (std::ranges::contains(language.extensions, extension) ||
               std::ranges::contains(language.other_extensions, extension)) {
      ORRERY_TRY_ASSIGN(sources[folder + name], assets.text(folder + name));
    }
    if (sources.size() > most_sources) {
      return fail("too_large", "there are more than {} {} files in one folder", most_sources,
                  language.title)
          .hint("Move what is not a script, such as an installed package, to another top folder.");
    }
  }
  return {};
}

std::uint64_t hash_file(std::uint64_t hash, std::string_view path, std::string_view text) {
  return hash_text(text, hash_text(path, hash));
}

}  // namespace

Build::Build(std::shared_ptr<const Kit> kit, Sources sources, std::uint64_t key)
    : kit_(std::move(kit)),
      sources_(std::move(sources)),
      key_(key),
      tools_(kit_->programs, cancel_.get_token()),
      site_{.tools = tools_,
            .toolchain = kit_->toolchain,
            .programs = kit_->programs,
            .memory_limit = kit_->memory_limit},
      thread_([this] { std::ignore = site(); }) {}

Build::Build(std::shared_ptr<const Kit> kit, const std::string& folder)
    : kit_(std::move(kit)),
      key_(hash_text(folder)),
      tools_(kit_->programs, cancel_.get_token()),
      site_{.tools = tools_,
            .toolchain = kit_->toolchain,
            .sdk = format_text("{}/{}", kit_->game_folder, shipped_sdk_folder(*kit_->language)),
            .folder = folder,
            .programs = kit_->programs,
            .memory_limit = kit_->memory_limit} {}

Build::~Build() {
  cancel_.request_stop();
}

Result<BuildSite> Build::site() {
  const std::scoped_lock lock(mutex_);
  if (refused_) {
    return fail(*refused_);
  }
  if (kit_->game_folder.empty() &&
      (site_.folder.empty() || !is_folder(site_.folder) || !is_folder(site_.sdk))) {
    ++*kit_->under_way;
    const Result<> made = make(site_);
    --*kit_->under_way;
    if (!made) {
      site_.folder.clear();
      refused_ = made.error().code == "script_error" ? std::optional(made.error()) : std::nullopt;
      return fail(made.error());
    }
  }
  return site_;
}

Result<> Build::make(BuildSite& site) const {
  const Language& language = *kit_->language;
  site.folder.clear();
  site.sources.clear();
  const auto prepare = [&](const std::string& folder) {
    site.sdk = folder;
    return write_files(folder, kit_->sdk).and_then([&] {
      return language.prepare != nullptr ? language.prepare(site) : Result<>();
    });
  };
  ORRERY_TRY_ASSIGN(site.sdk, cached_folder(kit_->sdk_cache, language.name, kit_->key, prepare));
  std::vector<TextFile> files;
  for (const auto& [path, file] : sources_) {
    files.push_back({build_path(path), file->text});
    site.sources.push_back(files.back().path);
  }
  const auto compile = [&](const std::string& folder) {
    site.folder = folder;
    return write_files(folder, files).and_then([&] {
      return language.compile != nullptr ? language.compile(site) : Result<>();
    });
  };
  ORRERY_TRY_ASSIGN(site.folder, cached_folder(kit_->build_cache, language.name, key_, compile));
  return {};
}

Builds::~Builds() {
  recent_.clear();
  if (!scratch_.empty()) {
    remove_folder(scratch_);
  }
}

Result<std::shared_ptr<Build>> Builds::plan(const Language& language, std::string_view path,
                                            const Assets& assets, const Registry& registry,
                                            std::shared_ptr<const TextAsset> text) {
  if (!setup_.game_folder.empty()) {
    return find_shipped(language, path, registry);
  }
  ORRERY_TRY_ASSIGN(const auto kit, kit_for(language, registry));
  ORRERY_TRY(setup_.trust(format_text("the {} script '{}'", language.title, path)));
  Sources sources;
  const std::string folder(top_folder(path));
  ORRERY_TRY(
      discover_sources(language, assets, folder, folder.empty() ? 0 : deepest_folder, sources));
  ORRERY_TRY_ASSIGN(sources[std::string(path)],
                    text != nullptr ? std::move(text) : assets.text(path));
  std::uint64_t key = kit->key;
  for (const auto& [name, file] : sources) {
    key = hash_combine(hash_text(name, key), file->hash);
  }
  const std::scoped_lock lock(mutex_);
  if (const auto known = std::ranges::find(recent_, key, &Build::key); known != recent_.end()) {
    return *known;
  }
  if (recent_.size() == most_recent_builds) {
    recent_.pop_front();
  }
  return recent_.emplace_back(std::make_shared<Build>(kit, std::move(sources), key));
}

Result<std::shared_ptr<Build>> Builds::find_shipped(const Language& language, std::string_view path,
                                                    const Registry& registry) {
  const std::string folder =
      format_text("{}/{}", setup_.game_folder, shipped_build_folder(language, top_folder(path)));
  if (!is_folder(folder)) {
    return fail("missing_toolchain", "this game has no build of the {} script '{}'", language.title,
                path)
        .hint("Get another copy of the game, or export it where the language is installed.");
  }
  ORRERY_TRY_ASSIGN(const auto kit, kit_for(language, registry));
  const std::scoped_lock lock(mutex_);
  const auto known = std::ranges::find(recent_, hash_text(folder), &Build::key);
  return known != recent_.end() ? *known
                                : recent_.emplace_back(std::make_shared<Build>(kit, folder));
}

Result<std::shared_ptr<const Kit>> Builds::kit_for(const Language& language,
                                                   const Registry& registry) {
  const std::scoped_lock lock(mutex_);
  if (const auto known = kits_.find(&language); known != kits_.end()) {
    return known->second;
  }
  Kit kit{.language = &language,
          .programs = setup_.programs,
          .game_folder = setup_.game_folder,
          .memory_limit = setup_.limits.host_memory,
          .under_way = under_way_};
  if (!kit.game_folder.empty()) {
    ORRERY_TRY_ASSIGN(kit.toolchain,
                      find_runtime(language, kit.game_folder, SystemTools(kit.programs)));
    return kits_[&language] = std::make_shared<const Kit>(std::move(kit));
  }
  ORRERY_TRY_ASSIGN(kit.toolchain, probe_toolchain(language, SystemTools(kit.programs)));
  kit.sdk = sdk_of(language, describe_api(registry));
  // The flags are in the engine's code, and its host is linked again whenever that changes.
  const std::optional<FileStamp> engine = stamp_file(kit.programs + "/orrery-script-host");
  kit.key = hash_text(kit.toolchain.version,
                      hash_combine(script_api_version, engine ? engine->signature : 0));
  for (const auto& [name, path] : kit.toolchain.paths) {
    kit.key = hash_file(kit.key, name, path);
  }
  for (const TextFile& file : kit.sdk) {
    kit.key = hash_file(kit.key, file.path, file.text);
  }
  const std::string user_cache = user_cache_folder();
  kit.sdk_cache = usable_cache(user_cache.empty() ? "" : user_cache + "/script-sdks");
  kit.build_cache = usable_cache(setup_.cache.empty() ? "" : setup_.cache + "/scripts");
  return kits_[&language] = std::make_shared<const Kit>(std::move(kit));
}

std::string Builds::usable_cache(const std::string& wanted) {
  const auto can_write = [&] {
    const std::string trial = format_text("{}/{}", wanted, unique_name());
    return make_folder(wanted) && File::open(trial, File::Mode::scratch);
  };
  if (!wanted.empty() && can_write()) {
    return wanted;
  }
  scratch_ = scratch_.empty() ? temporary_path() : scratch_;
  return scratch_;
}

Result<Toolchain> probe_toolchain(const Language& language, const Tools& tools) {
  Result<Toolchain> found = language.probe(tools);
  if (!found) {
    found.error().code = "missing_toolchain";
    return fail(found.error())
        .within(format_text("{} scripts cannot run", language.title))
        .hint(std::string(language.install_hint));
  }
  return found;
}

std::vector<TextFile> sdk_of(const Language& language, const Api& api) {
  std::vector<TextFile> files = language.bindings(api);
  const std::string folder = format_text("{}/", language.name);
  for (const EmbeddedFile& file : sdk_files()) {
    if (file.path.starts_with(folder)) {
      files.push_back({std::string(file.path.substr(folder.size())), std::string(file.bytes)});
    }
  }
  return files;
}

std::string_view sdk_file(std::string_view path) {
  return std::ranges::find(sdk_files(), path, &EmbeddedFile::path)->bytes;
}

std::string_view top_folder(std::string_view path) {
  return path.substr(
      0, path.find('/', path.starts_with(package_scheme) ? package_scheme.size() : 0) + 1);
}

std::string build_path(std::string_view path) {
  return path.starts_with(package_scheme)
             ? format_text("{}{}", packages_in_build, path.substr(package_scheme.size()))
             : std::string(path);
}

std::string project_paths(std::string_view text) {
  std::string result(text);
  for (std::size_t at = 0; at < result.size();
       at = std::min(result.find('\n', at), result.size()) + 1) {
    if (std::string_view(result).substr(at).starts_with(packages_in_build)) {
      result.replace(at, packages_in_build.size(), package_scheme);
    }
  }
  return result;
}

}  // namespace orrery::detail
