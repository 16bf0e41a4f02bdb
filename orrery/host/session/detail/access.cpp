#include <orrery/host/session/detail/access.hpp>
#include <orrery/world/ecs/difference.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/reflect/compare.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <orrery/world/scene/owner.hpp>

namespace orrery::detail {
namespace {

/// What a player may do in a world of its own, and nowhere else.
constexpr std::string_view holder_commands[] = {"scene.change", "sim.rewind", "sim.stop"};

std::string_view name_of(Role role) {
  return type_of<Role>().enumerators[std::to_underlying(role)];
}

Failure not_owned(const WorldView& world, Entity entity, const Caller& caller) {
  return fail("not_owner", "{} is not {}'s", entity_label(world, entity), caller.name)
      .hint("A player edits only what it spawned, or what an admin gave it with Owner.");
}

/// What the engine derives, such as a sibling's links, may change under anyone's edit.
bool was_edited(const Snapshot& before, const Snapshot& after, Entity entity) {
  if (!before.alive(entity) || !after.alive(entity) ||
      parent_of(before, entity) != parent_of(after, entity)) {
    return true;
  }
  return std::ranges::any_of(before.schema().components(), [&](const ComponentInfo& component) {
    const Type& type = *component.type;
    const void* old = before.get(entity, type);
    const void* now = after.get(entity, type);
    return (!component.derived || &type == &type_of<Identity>()) &&
           (old == nullptr || now == nullptr ? old != now : !same_object(type, old, now));
  });
}

/// Judging by what changed, and not by what was asked, covers every command that there will be.
Result<> check_changes(const Snapshot& before, const Snapshot& after, const Caller& caller) {
  Result<> verdict;
  visit_touched_entities(before, after, [&](Entity entity) {
    if (!verdict || !was_edited(before, after, entity)) {
      return;
    }
    for (const Snapshot* world : {&before, &after}) {
      if (world->alive(entity) && owner_of(*world, entity) != caller.name) {
        verdict = not_owned(*world, entity, caller);
        return;
      }
    }
    const Entity parent = after.alive(entity) ? parent_of(after, entity) : Entity();
    const bool moved = !before.alive(entity) || parent_of(before, entity) != parent;
    if (parent && moved && owner_of(after, parent) != caller.name) {
      verdict = not_owned(after, parent, caller);
    }
  });
  return verdict;
}

}  // namespace

Result<> check_role(const Caller& caller, const CommandInfo& command) {
  if (caller.role < command.role) {
    return fail("forbidden", "{} needs the role {}, and {} has the role {}", command.name,
                name_of(command.role), caller.name, name_of(caller.role))
        .hint("An admin gives a role with agent.add.");
  }
  return {};
}

Result<> check_access(Request& request, const CommandInfo& command,
                      std::span<const std::string_view> worlds) {
  const Caller& caller = request.caller;
  if (caller.role != Role::player || command.role == Role::observer) {
    return check_role(caller, command);
  }
  for (const std::string_view name : worlds) {
    ORRERY_TRY_ASSIGN(const WorldSlot* slot, request.state.slot(name));
    if (!slot->holder.empty() && slot->holder != caller.name) {
      return fail("not_owner", "world '{}' is {}'s", name, slot->holder)
          .hint("world.take gives you one of your own.");
    }
    if (!std::ranges::contains(holder_commands, command.name)) {
      ORRERY_TRY(check_role(caller, command));
    } else if (slot->holder.empty()) {
      return fail("forbidden", "a player may use {} only in a world of its own", command.name)
          .hint("world.take gives you one.");
    }
  }
  return {};
}

Result<Value> edit_owned(Timeline& timeline, const Command& command, Value arguments,
                         const Caller& caller) {
  if (command.info.name == "entity.spawn" && arguments["components"]["Owner"].is_null()) {
    arguments = arguments.is_null() ? Value::object() : arguments;
    Value components =
        arguments["components"].is_null() ? Value::object() : arguments["components"];
    if (arguments.is_object() && components.is_object()) {
      components.set("Owner", Value::object({{"agent", caller.name}}));
      arguments.set("components", components);
    }
  }
  Command checked = command;
  checked.handler = [&](World& world, CommandHost* host, const void* parameters) -> Result<Value> {
    const Snapshot before = world.snapshot();
    ORRERY_TRY_ASSIGN(Value result, command.handler(world, host, parameters));
    ORRERY_TRY(check_changes(before, world.snapshot(), caller));
    return result;
  };
  return timeline.edit(checked, arguments);
}

}  // namespace orrery::detail
