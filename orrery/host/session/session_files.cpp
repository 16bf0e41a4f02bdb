// Making worlds from a project's files.

#include <orrery/base/files/files.hpp>
#include <orrery/base/jobs/scheduler.hpp>
#include <orrery/base/json/resource.hpp>
#include <orrery/host/cook/library.hpp>
#include <orrery/host/cook/meta.hpp>
#include <orrery/host/session/session.hpp>
#include <orrery/host/timeline/save_game.hpp>
#include <orrery/sim/input/input_map.hpp>
#include <orrery/sim/script/script_host.hpp>
#include <orrery/world/scene/editing.hpp>
#include <orrery/world/scene/scene_file.hpp>

namespace orrery {
namespace {

constexpr std::string_view input_map_path = "config/input.json";

Result<InputMap> read_input_map(const Project& project, const Assets& assets) {
  if (!is_file(format_text("{}/{}", project.folder.path(), input_map_path))) {
    return InputMap();
  }
  const Result<InputMap> map = assets.text(input_map_path).and_then([](const auto& file) {
    return parse_input_map(file->text);
  });
  return map ? map : fail(map.error()).in_file(input_map_path);
}

bool is_text(const std::string& path) {
  return path == input_map_path || file_extension(path) == ".lua";
}

}  // namespace

Result<std::shared_ptr<const Services>> Session::make_services() const {
  const auto assets = std::make_shared<Assets>(project_.folder, library_);
  ORRERY_TRY_ASSIGN(InputMap input_map, read_input_map(project_, *assets));
  auto services = std::make_shared<Services>();
  services->provide(options_.scheduler);
  services->provide(assets);
  services->provide(std::make_shared<InputMap>(std::move(input_map)));
  services->provide(std::make_shared<Log>(options_.log));
  services->provide(std::make_shared<ScriptHost>(options_.script_limits));
  return services;
}

Result<Snapshot> Session::build(const Value& scene, std::uint64_t seed) const {
  ORRERY_TRY_ASSIGN(auto services, make_services());
  World world(registry_, std::move(services));
  world.edit_resource<Clock>().rate = project_.tick_rate;
  world.edit_resource<RandomStreams>().seed = seed;
  ORRERY_TRY(load_scene(world, scene));
  return world.snapshot();
}

Result<Document> Session::read_scene(std::string_view path) const {
  ORRERY_TRY_ASSIGN(const std::string text, project_.folder.read(path));
  ORRERY_TRY_ASSIGN(std::string relative, asset_path(project_.folder, path));
  const Result<Resource> scene = parse_resource(text, scene_kind, scene_version);
  const Result<Snapshot> world =
      scene.and_then([&](const Resource& parsed) { return build(parsed.body, options_.seed); });
  if (!world) {
    return fail(world.error()).in_file(relative);
  }
  return Document{std::move(relative), scene->id, *world};
}

Result<Document> Session::refresh(const Document& document) const {
  const Services& services = document.world.services();
  const bool gained_input_map =
      services.get<InputMap>().actions.empty() &&
      is_file(format_text("{}/{}", project_.folder.path(), input_map_path));
  const auto changed = changed_files(project_, services.get<Assets>().versions());
  Document fresh = document;
  if (std::ranges::any_of(changed, std::not_fn(is_text))) {
    ORRERY_TRY_ASSIGN(fresh.world, build(save_scene(document.world),
                                         document.world.resource<RandomStreams>().seed));
  } else if (gained_input_map || !changed.empty()) {
    // Nothing in a world at tick 0 was made from a script or from the input map.
    ORRERY_TRY_ASSIGN(auto new_services, make_services());
    World world(document.world);
    world.set_services(std::move(new_services));
    ORRERY_TRY(load_assets(world));
    fresh.world = world.snapshot();
  }
  return fresh;
}

Result<Snapshot> Session::read_game(std::string_view bytes) const {
  ORRERY_TRY_ASSIGN(auto services, make_services());
  World loaded(registry_, std::move(services));
  ORRERY_TRY(decode_save_game(bytes, loaded));
  ORRERY_TRY(load_assets(loaded));
  return loaded.snapshot();
}

std::vector<std::string> changed_files(const Project& project,
                                       std::span<const AssetVersion> versions) {
  std::vector<std::string> changed;
  for (const AssetVersion& version : versions) {
    if (current_hash(project.folder, version.path) != version.hash) {
      changed.push_back(version.path);
    }
  }
  return changed;
}

}  // namespace orrery
