#include <orrery/base/json/resource.hpp>
#include <orrery/world/assets/assets.hpp>
#include <orrery/world/scene/detail/asset_fields.hpp>
#include <orrery/world/scene/prefab.hpp>
#include <orrery/world/scene/scene_file.hpp>

namespace orrery {
namespace {

constexpr std::size_t most_nesting = 32;
constexpr std::size_t most_entities = 1'000'000;

/// The Prefab.source of each entry and each override.
std::vector<const Value*> prefabs_in(const Value& scene) {
  std::vector<const Value*> sources;
  const auto look_at = [&](const Value& entry) {
    if (const Value* source = entry["components"]["Prefab"].find("source")) {
      sources.push_back(source);
    }
  };
  for (const Value& entry : scene["entities"].items()) {
    look_at(entry);
    std::ranges::for_each(entry["overrides"].members(), look_at, &Member::value);
  }
  return sources;
}

}  // namespace

Result<Value> SceneLibrary::get(const WorldView& world, std::string_view path) {
  const std::scoped_lock lock(mutex_);
  std::vector<std::string_view> open;
  return read(world, path, open).transform([](const Entry& entry) { return entry.scene; });
}

bool SceneLibrary::uses(const WorldView& world, std::string_view path, std::string_view other) {
  const Value scene = get(world, path).value_or({});
  return path == other || std::ranges::any_of(prefabs_in(scene), [&](const Value* source) {
           return uses(world, detail::find_asset(world, *source).value_or({}).as_string(), other);
         });
}

Result<SceneLibrary::Entry> SceneLibrary::read(const WorldView& world, std::string_view path,
                                               std::vector<std::string_view>& open) {
  if (const auto found = entries_.find(path); found != entries_.end()) {
    return found->second;
  }
  if (std::ranges::contains(open, path) || open.size() == most_nesting) {
    return fail("prefab_cycle", "{} contains itself, or nests more than {} deep", path,
                most_nesting)
        .hint("Remove the Prefab that leads back to it.");
  }
  ORRERY_TRY_ASSIGN(const auto text, world.services().get<Assets>().text(path));
  const Result<Resource> file = parse_resource(text->text, scene_kind_of(path), scene_version);
  if (!file) {
    return fail(file.error()).in_file(path);
  }
  Entry entry{detail::follow_asset_ids(world, file->body), file->body["entities"].items().size()};
  entry.scene.erase("assets");
  open.push_back(path);
  for (const Value* source : prefabs_in(entry.scene)) {
    const Result<Entry> inner =
        detail::find_asset(world, *source).and_then([&](const Value& found) {
          return found.as_string().empty() ? Entry() : read(world, found.as_string(), open);
        });
    if (!inner) {
      return fail(inner.error()).in_file(path).at_line(source->line());
    }
    entry.entities += inner->entities;
  }
  open.pop_back();
  if (entry.entities > most_entities) {
    return fail("too_large", "with its prefabs it has more than {} entities", most_entities)
        .hint("Split it.")
        .in_file(path);
  }
  return entries_.emplace(path, entry).first->second;
}

}  // namespace orrery
