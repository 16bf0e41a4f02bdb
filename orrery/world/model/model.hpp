#pragma once

#include <orrery/world/reflect/describe.hpp>

namespace orrery {

class Registry;

/// Setting this from a scene, a command or a script spawns an entity below its owner for each node
/// of the model. Changing the source replaces them, and removing it despawns them.
struct Model {
  AssetRef source;
};

void describe(Describer<Model>& type);

void register_model(Registry& registry);

}  // namespace orrery
