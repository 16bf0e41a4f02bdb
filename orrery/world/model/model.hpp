#pragma once

#include <orrery/world/reflect/describe.hpp>

namespace orrery {

class Assets;
class Registry;
class World;

/// Setting this from a scene, a command or a script spawns an entity below its owner for each node
/// of the model, other than bare joints. Changing the source replaces them, and removing it
/// despawns them.
struct Model {
  AssetRef source;
};

void describe(Describer<Model>& type);

/// For a world whose Assets have just replaced `old`: makes the nodes of changed models again, with
/// their edits. If only meshes and materials changed, no entity does.
Result<> reload_models(World& world, const Assets& old);

void register_model(Registry& registry);

}  // namespace orrery
