#include <orrery/base/files/files.hpp>
#include <orrery/base/json/resource.hpp>
#include <orrery/base/platform/file.hpp>
#include <orrery/host/session/detail/reload.hpp>
#include <orrery/sim/script/check_script.hpp>
#include <orrery/world/assets/source_kind.hpp>
#include <orrery/world/locale/translations.hpp>
#include <orrery/world/scene/data_file.hpp>
#include <orrery/world/scene/declared_components.hpp>
#include <orrery/world/scene/prefab.hpp>
#include <orrery/world/sprites/sheet.hpp>
#include <orrery/world/visual/material.hpp>

namespace orrery::detail {
namespace {

Result<> check_text(const Registry& registry, const Assets& assets, const std::string& path,
                    const TextAsset& text) {
  constexpr auto discard = [](const auto&) {};
  // Only a GPU's compiler can judge a shader, so the renderer keeps the last good one. A script is
  // judged with the files that it imports, and other texts are only read by scripts.
  if (source_kind(path) != SourceKind::resource && file_extension(path) != ".json") {
    return {};
  }
  if (file_extension(path) == ".material") {
    return parse_resource(text.text, material_kind, material_version)
        .and_then([&](const Resource& file) { return read_material(assets, file.body); })
        .transform(discard);
  }
  if (const FileKind* kind = registry.file_kind(path)) {
    return check_data_file(registry, assets, *kind, text.text);
  }
  if (file_extension(path) == ".sheet") {
    return parse_sheet(assets, text.text).transform(discard);
  }
  return path == input_map_path ? parse_input_map(text.text).transform(discard)
                                : parse_json(text.text).transform(discard);
}

bool makes_entities(const std::string& path) {
  const SourceKind kind = source_kind(path);
  return kind == SourceKind::model || (may_be_tiled(path) && path != input_map_path) ||
         (kind == SourceKind::resource && file_extension(path) != ".material");
}

struct Rereading {
  Assets::Reloaded files;
  std::shared_ptr<ScriptHost> scripts;
};

/// While playing, a script that fails keeps all its files as they were. That may fail another.
Rereading read_again(const Session& session, const Services& old,
                     std::span<const std::string> changed, Moment moment) {
  const Assets& assets = old.get<Assets>();
  std::map<std::string, Error> refused;
  const auto check = [&](const std::string& path, const TextAsset& text) -> Result<> {
    if (const auto known = refused.find(path); known != refused.end()) {
      return fail(known->second);
    }
    const bool checks = moment == Moment::playing || file_extension(path) == ".material" ||
                        session.registry().file_kind(path) != nullptr;
    return checks ? check_text(session.registry(), assets, path, text) : Result<>();
  };
  while (true) {
    Assets::Reloaded files = assets.reloaded(changed, check);
    if (moment == Moment::editing) {
      return {std::move(files), old.get<ScriptHost>().for_other_files()};
    }
    auto [scripts, faults] = old.get<ScriptHost>().reloaded(session.registry(), *files.assets);
    const std::size_t before = refused.size();
    refused.insert_range(faults);
    if (refused.size() == before) {
      const auto place = [](const Error& error) { return error.located_message(); };
      files.failures.erase(std::ranges::unique(files.failures, {}, place).begin(),
                           files.failures.end());
      return {std::move(files), std::move(scripts)};
    }
  }
}

}  // namespace

Result<InputMap> read_input_map(const Project& project, const Assets& assets) {
  if (!project.folder.has_file(input_map_path) &&
      !std::ranges::contains(assets.versions(), input_map_path, &AssetVersion::path)) {
    return InputMap();
  }
  const Result<InputMap> map = assets.text(input_map_path).and_then([](const auto& file) {
    return parse_input_map(file->text);
  });
  return map ? map : fail(map.error()).in_file(input_map_path);
}

Result<Reload> read_changes(const Session& session, const Services& old,
                            std::span<const std::string> suspects, Moment moment) {
  const Assets& assets = old.get<Assets>();
  std::vector<AssetVersion> versions = assets.versions();
  std::erase_if(versions, [](const AssetVersion& file) { return file.path == components_path; });
  std::vector<std::string> gained;
  for (const std::string_view path : {input_map_path, translations_path}) {
    if (session.project().folder.has_file(path) &&
        !std::ranges::contains(versions, path, &AssetVersion::path)) {
      gained.emplace_back(path);
    }
  }
  if (!std::ranges::contains(suspects, "")) {
    // One file of a script may be what another, which was refused, has been waiting for.
    const bool any_script = std::ranges::any_of(suspects, is_script_part);
    std::erase_if(versions, [&](const AssetVersion& version) {
      return !std::ranges::contains(suspects, version.path) &&
             !(any_script && is_script_part(version.path));
    });
  }
  const std::vector<std::string> changed = changed_files(session.project(), versions);
  if (changed.empty() && gained.empty()) {
    return Reload();
  }
  auto [files, scripts] = read_again(session, old, changed, moment);
  auto& [fresh, paths, failures] = files;
  Reload reload{.paths = std::move(paths), .failures = std::move(failures)};
  reload.paths.append_range(gained);
  if (!reload.paths.empty()) {
    ORRERY_TRY_ASSIGN(InputMap input_map, read_input_map(session.project(), *fresh));
    const auto services = std::make_shared<Services>(old);
    services->provide(fresh);
    services->provide(std::make_shared<InputMap>(std::move(input_map)));
    if (Result<Translations> translations = Translations::load(*fresh)) {
      services->provide(std::make_shared<Translations>(*std::move(translations)));
    } else {
      reload.failures.push_back(translations.error());
    }
    services->provide(std::make_shared<SceneLibrary>());
    services->provide(scripts);
    reload.services = services;
  }
  return reload;
}

Result<Document> with_changes(const std::shared_ptr<const Registry>& registry,
                              const Document& document, const Reload& reload) {
  // What did not load may have been waiting for a file.
  const bool incomplete = std::ranges::any_of(document.faults, [](const SceneFault& fault) {
    return fault.error.code == "missing_file" || !fault.error.file.empty();
  });
  const bool rebuilds = incomplete || std::ranges::any_of(reload.paths, makes_entities);
  if (!rebuilds && reload.services == nullptr) {
    return document;
  }
  World world(document.world);
  if (reload.services != nullptr) {
    world.set_services(reload.services);
    world.services().get<ScriptHost>().prepare(world);
  }
  Document fresh = document;
  if (rebuilds) {
    World empty(registry, std::make_shared<Services>(world.services()));
    empty.edit_resource<Clock>() = world.resource<Clock>();
    empty.edit_resource<RandomStreams>().seed = world.resource<RandomStreams>().seed;
    ORRERY_TRY_ASSIGN(auto faults, load_scene_leniently(empty, save_scene(document.world)));
    if (reload.services == nullptr && faults.size() >= document.faults.size()) {
      return document;
    }
    fresh.faults = std::move(faults);
    fresh.world = empty.snapshot();
  } else {
    fresh.world = world.snapshot();
  }
  return fresh;
}

std::uint64_t Generations::add(const std::shared_ptr<const Services>& services) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(known_, [](const auto& entry) { return entry.second.expired(); });
  return known_.emplace(system_entropy(), services).first->first;
}

std::shared_ptr<const Services> Generations::find(std::uint64_t number) {
  const std::scoped_lock lock(mutex_);
  const auto found = known_.find(number);
  return found != known_.end() ? found->second.lock() : nullptr;
}

}  // namespace orrery::detail
