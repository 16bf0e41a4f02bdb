#pragma once

#include <orrery/world/overlay/overlay.hpp>
#include <orrery/world/reflect/describe.hpp>

namespace orrery {

class Registry;
class World;
class WorldView;

/// All that a script remembers is here, in the world. A virtual machine or a host holds only code,
/// so any one can run any world's next callback, and a fork or a rewind needs nothing from it.
struct Script {
  AssetRef source;
  Value state = Value::object();
  bool optional = false;
};

/// An event that scripts send each other.
struct Message {
  SharedString name;
  Entity to;
  Value data;
};

void describe(Describer<Script>& type);
void describe(Describer<Message>& type);

/// The world's services must include a ScriptHost and the Assets.
void register_scripts(Registry& registry);

/// The entity's Script.state, with the defaults that a script which has not started will get. The
/// entity must have a Script.
Result<Value> script_state(const World& world, Entity entity);

/// For a world that has just been given new services, and had those of `before`: gives each changed
/// script the keys that are new in its default state, or has it migrate. on_create does not run
/// again.
Result<> reload_scripts(World& world, const WorldView& before);

/// An object as a script is given it: a vector is a vector, and an entity an entity.
Value script_value(const Type& type, const void* object);

struct ScriptCall {
  Entity entity;
  SharedString method;
  Value argument;
};

/// Whether the entity's script has started. Fails if it has no script, or that no such method.
Result<bool> is_ready_for(const World& world, Entity entity, std::string_view method);
/// In a tick: calls methods of scripts that are ready for them, each language's in one batch.
Result<> call_scripts(World& world, std::span<const ScriptCall> calls);

/// Calls each script's `update`, for one frame. They can read the world and draw on the overlay.
Result<> update_scripts(World& world, double seconds, Overlay& overlay);

}  // namespace orrery
