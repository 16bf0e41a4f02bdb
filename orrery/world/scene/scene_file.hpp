#pragma once

#include <orrery/base/core/function_ref.hpp>
#include <orrery/base/core/result.hpp>
#include <orrery/base/core/value.hpp>

namespace orrery {

class Schema;
class World;
class WorldView;

inline constexpr std::string_view scene_kind = "scene";
/// A prefab is a scene with one root, which becomes the entity that instances it.
inline constexpr std::string_view prefab_kind = "prefab";
inline constexpr int scene_version = 1;

/// prefab_kind for a .prefab file, and otherwise scene_kind.
std::string_view scene_kind_of(std::string_view path);

/// The one entry of a prefab that has no parent.
Result<const Value*> prefab_root(const Value& prefab);

/// A part of a scene that was not loaded. It stays with its entity, and a save writes it back.
struct SceneFault {
  Error error;  ///< It has a line, and names the entity.
  /// False for what may belong to a newer engine, a plugin, or an older model. A name that is close
  /// to a known one is taken for a misspelling, and that is grave.
  bool grave = true;
};

/// Spawns the entities of a scene, given the file's members other than its envelope. It loads all
/// that it can, and fails only if there is no list of entities.
Result<std::vector<SceneFault>> load_scene_leniently(World& world, const Value& scene);

struct LoadedScene {
  std::string id;
  bool newer = false;  ///< Whether the file is of a later version. That is a grave fault too.
  std::vector<SceneFault> faults;
};

/// Likewise from the text of a file of that `kind`, and in less time than parsing it first.
Result<LoadedScene> load_scene_text(World& world, std::string_view text, std::string_view kind);

/// Like load_scene_leniently, but the first fault of any kind is the error. That leaves the world
/// built all the same: load into a new one.
Result<> load_scene(World& world, const Value& scene);

/// Whether an entity still has something that did not load.
bool has_unread(const WorldView& world);

/// What load_scene takes. Every field is written, so a scene does not change with a default; of a
/// prefab's or a model's entities, only what differs. Loading it and saving again gives the same.
Value save_scene(const WorldView& world);

/// Likewise for `root` and all below it. A reference to anything else becomes null, and `dropped`
/// gains the entity that it named.
Value save_subtree(const WorldView& world, Entity root, std::vector<Entity>& dropped);

/// `scene`, with each file that its components name replaced by what `renamed` makes of its path.
Value rename_assets(const Schema& schema, const Value& scene,
                    FunctionRef<std::string(std::string path)> renamed);

/// For a scene on its way to a file: adds "assets", the id of each file that it refers to. A load
/// follows those ids, so the files can move. It makes the .meta files that are missing.
Result<> add_asset_ids(const WorldView& world, Value& scene);

}  // namespace orrery
