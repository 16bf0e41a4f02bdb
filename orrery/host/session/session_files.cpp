// Making worlds from a project's files.

#include <orrery/base/core/hash.hpp>
#include <orrery/base/files/backups.hpp>
#include <orrery/base/jobs/scheduler.hpp>
#include <orrery/base/json/resource.hpp>
#include <orrery/host/cook/meta.hpp>
#include <orrery/host/session/detail/reload.hpp>
#include <orrery/host/timeline/save_game.hpp>
#include <orrery/world/locale/translations.hpp>
#include <orrery/world/scene/editing.hpp>
#include <orrery/world/scene/prefab.hpp>

namespace orrery {

Result<std::shared_ptr<const Services>> Session::make_services() const {
  const auto assets = state_->components_file.fresh_assets();
  ORRERY_TRY_ASSIGN(InputMap input_map, detail::read_input_map(project_, *assets));
  ORRERY_TRY_ASSIGN(Translations translations, Translations::load(*assets));
  auto services = std::make_shared<Services>();
  services->provide(options_.scheduler);
  services->provide(assets);
  services->provide(std::make_shared<SceneLibrary>());
  services->provide(std::make_shared<InputMap>(std::move(input_map)));
  services->provide(std::make_shared<Translations>(std::move(translations)));
  services->provide(std::make_shared<Log>(options_.log));
  services->provide(state_->scripts->for_other_files());
  services->provide(std::make_shared<detail::Generations>());
  return services;
}

Result<> Session::build(Document& document, std::string_view text, bool keep_faults) const {
  ORRERY_TRY_ASSIGN(auto services, make_services());
  World world(registry_, std::move(services));
  world.edit_resource<Clock>().rate = project_.tick_rate;
  world.edit_resource<RandomStreams>().seed = options_.seed;
  ORRERY_TRY_ASSIGN(LoadedScene loaded, load_scene_text(world, text, scene_kind_of(document.path)));
  if (const auto grave = std::ranges::find(loaded.faults, true, &SceneFault::grave);
      grave != loaded.faults.end() && !keep_faults) {
    return fail(grave->error);
  }
  world.services().get<ScriptHost>().prepare(world);
  document.id = std::move(loaded.id);
  document.newer = loaded.newer;
  document.faults = std::move(loaded.faults);
  document.world = world.snapshot();
  return {};
}

Result<Document> Session::read_scene(std::string_view path, bool keep_faults) const {
  ORRERY_TRY_ASSIGN(const std::string text, project_.folder.read(path));
  return build_scene(path, text, keep_faults);
}

Result<Document> Session::build_scene(std::string_view path, std::string_view text,
                                      bool keep_faults) const {
  Document document{.file_hash = hash_text(text), .moves = state_->move_count};
  ORRERY_TRY_ASSIGN(document.path, asset_path(project_.folder, path));
  if (const Result<> built = build(document, text, keep_faults); !built) {
    return fail(
        mention_backup(project_.folder, fail(built.error()).in_file(document.path).error()));
  }
  return document;
}

Result<Document> Session::refresh(const Document& document) const {
  ORRERY_TRY_ASSIGN(const detail::Reload reload,
                    detail::read_changes(*this, document.world.services(),
                                         std::array<std::string, 1>(), detail::Moment::editing));
  for (const Error& error : reload.failures) {
    options_.log.write(Severity::error, "assets",
                       fail(error).within("the last good version stays").error());
  }
  return detail::with_changes(registry_, document, reload);
}

Result<Snapshot> Session::read_game(std::string_view bytes) const {
  ORRERY_TRY_ASSIGN(auto services, make_services());
  World loaded(registry_, std::move(services));
  ORRERY_TRY(decode_save_game(bytes, loaded));
  // A player cannot put a file back, and would rather have the rest.
  for (const Error& lost : project_.shipped() ? drop_lost_assets(loaded) : std::vector<Error>()) {
    options_.log.write(Severity::warning, "session",
                       fail(lost)
                           .within("the saved game goes on without it")
                           .hint("It was saved by an earlier version of the game, with other "
                                 "packs, or by another game.")
                           .error());
  }
  ORRERY_TRY(load_assets(loaded));
  return loaded.snapshot();
}

std::vector<std::string> changed_files(const Project& project,
                                       std::span<const AssetVersion> versions) {
  std::vector<std::string> changed;
  for (const AssetVersion& version : versions) {
    if (!project.shipped() && current_hash(project.folder, version.path) != version.hash) {
      changed.push_back(version.path);
    }
  }
  return changed;
}

}  // namespace orrery
