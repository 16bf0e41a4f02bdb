#pragma once

#include <orrery/world/reflect/describe.hpp>

#include <functional>
#include <map>
#include <mutex>

namespace orrery {

class Assets;
class World;
class WorldView;

/// Makes its entity an instance of a prefab: it gets the components of the prefab's root, and the
/// prefab's other entities go below it. Of a scene, they all go below it.
struct Prefab {
  AssetRef source;
};

/// The entity, and all below it, carry over when a script changes the scene.
struct Persistent {};

void describe(Describer<Prefab>& type);
void describe(Describer<Persistent>& type);

/// A service that parses each prefab and scene once. It belongs with one Assets. A world that has
/// none parses on each use.
class SceneLibrary {
 public:
  /// The file's members other than its envelope. No prefab in it, however deep, contains itself.
  Result<Value> get(const WorldView& world, std::string_view path);
  /// Whether `path` is `other`, or has it among its prefabs, however deep.
  bool uses(const WorldView& world, std::string_view path, std::string_view other);

 private:
  struct Entry {
    Value scene;
    std::size_t entities = 0;  ///< With those of the prefabs in it.
  };

  Result<Entry> read(const WorldView& world, std::string_view path,
                     std::vector<std::string_view>& open);

  std::mutex mutex_;
  std::map<std::string, Entry, std::less<>> entries_;
};

/// The entities that prefabs, added scenes and models have made, sorted. Some may be gone.
std::vector<Entity> expanded_entities(const WorldView& world);

/// Like find_entity, but for a name or id that was written in the same prefab or added scene as
/// `near`, it gives that instance's own.
Result<Entity> find_entity_near(const WorldView& world, Entity near, const Value& reference);

/// For an entity whose Expansion came from an asset that has changed: runs `expand` in its place,
/// and then gives the new parts the edits and the children that the old ones had.
Result<> expand_again(World& world, Entity owner, const std::function<Result<>()>& expand);

}  // namespace orrery
