#include <orrery/base/files/files.hpp>
#include <orrery/base/json/resource.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/scene/detail/asset_fields.hpp>
#include <orrery/world/scene/detail/quick_reader.hpp>
#include <orrery/world/scene/detail/unread.hpp>

#include <climits>

namespace orrery {
namespace {

/// Makes each entity as it is parsed, and gives the file's id. That is right only for a file with
/// no fault whose assets are where it says, and otherwise it gives nothing.
std::optional<std::string> load_while_parsing(World& world, std::string_view text,
                                              std::string_view kind) {
  detail::SceneLoader loader(world);
  detail::QuickReader reader(world.schema(), loader);
  const Result<Resource> file =
      parse_json_items(text, "entities", reader).and_then([&](const Value& rest) {
        return parse_resource(write_json(rest), kind, scene_version);
      });
  if (!file || !file->body["entities"].is_array() || detail::has_moved_assets(world, file->body) ||
      file->body.members().size() != (file->body.find("assets") != nullptr ? 2U : 1U)) {
    return std::nullopt;
  }
  loader.finish();
  return loader.faultless() ? std::optional(file->id) : std::nullopt;
}

}  // namespace

std::string_view scene_kind_of(std::string_view path) {
  return file_extension(path) == ".prefab" ? prefab_kind : scene_kind;
}

Result<std::vector<SceneFault>> load_scene_leniently(World& world, const Value& scene) {
  detail::SceneLoader loader(world);
  ORRERY_TRY_ASSIGN(const Value rest, loader.load(scene));
  if (!rest.members().empty()) {
    world.edit_resource<detail::UnreadScene>().members = rest;
  }
  return loader.take_faults();
}

Result<LoadedScene> load_scene_text(World& world, std::string_view text, std::string_view kind) {
  const Snapshot before = world.snapshot();
  if (std::optional<std::string> id = load_while_parsing(world, text, kind)) {
    return LoadedScene{*std::move(id)};
  }
  world.restore(before);
  LoadedScene loaded;
  Result<Resource> file = parse_resource(text, kind, scene_version);
  if (!file && file.error().code == "newer_version") {
    loaded.newer = true;
    loaded.faults.push_back({fail(file.error()).within("it is read-only").error()});
    file = parse_resource(text, kind, INT_MAX);
  }
  ORRERY_TRY(file);
  ORRERY_TRY_ASSIGN(const auto faults, load_scene_leniently(world, file->body));
  loaded.id = file->id;
  loaded.faults.append_range(faults);
  return loaded;
}

bool has_unread(const WorldView& world) {
  return !Query<With<detail::Unread>>(world).entities().empty();
}

Result<> load_scene(World& world, const Value& scene) {
  ORRERY_TRY_ASSIGN(const std::vector<SceneFault> faults, load_scene_leniently(world, scene));
  return faults.empty() ? Result<>() : fail(faults.front().error);
}

}  // namespace orrery
