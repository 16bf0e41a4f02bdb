#include <orrery/base/files/files.hpp>
#include <orrery/world/commands/registry.hpp>
#include <orrery/world/commands/settling.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/ecs/world.hpp>
#include <orrery/world/reflect/convert.hpp>

namespace orrery {
namespace {

std::string_view name_of(const Command& command) {
  return command.info.name;
}

}  // namespace

void describe(Describer<Role>& type) {
  type.name("Role", "What a caller may do.");
  type.values({"observer", "player", "admin"});
}

Result<Value> Command::call(World& world, const Value& arguments, CommandHost* host) const {
  if (needs_session(info.effect) && host == nullptr) {
    return fail("needs_session", "{} acts on a session, not inside a world", info.name)
        .hint("Send it from outside: by the command line, HTTP or MCP.");
  }
  Object parsed(*parameters);
  ORRERY_TRY(from_value(*parameters, parsed.data(),
                        arguments.is_null() ? Value::object() : arguments,
                        [&](const Value& reference) { return find_entity(world, reference); }));
  Result<Value> result = handler(world, host, parsed.data());
  // A command that needs the session may have dropped the world.
  if (!needs_session(info.effect)) {
    ORRERY_TRY(world.take_reported());
  }
  if (result && info.effect == Effect::edits) {
    ORRERY_TRY(settle(world));
  }
  // A reply is an object, to which a session may add.
  if (result && !result->is_object()) {
    Value reply = Value::object();
    if (!result->is_null()) {
      reply.set("value", *std::move(result));
    }
    return reply;
  }
  return result;
}

void Registry::add_command(Command command) {
  const auto place = std::ranges::lower_bound(commands_, command.info.name, {}, name_of);
  ORRERY_ASSERT(!finished(), "worlds may be sharing a finished registry");
  ORRERY_ASSERT(place == commands_.end() || place->info.name != command.info.name,
                "a command is added once");
  if (!needs_session(command.info.effect)) {
    command.info.role = command.info.effect == Effect::reads ? Role::observer : Role::player;
  }
  commands_.insert(place, std::move(command));
}

void Registry::add_file_kind(const FileKind& kind) {
  ORRERY_ASSERT(!finished(), "worlds may be sharing a finished registry");
  file_kinds_.insert(std::ranges::lower_bound(file_kinds_, kind.name, {}, &FileKind::name), &kind);
}

void Registry::add_painter(std::string_view name, Painter painter) {
  ORRERY_ASSERT(!finished(), "worlds may be sharing a finished registry");
  const auto later =
      std::ranges::find_if(painters_, [&](const auto& one) { return one.first > name; });
  painters_.emplace(later, name, painter);
}

Result<> Registry::paint(World& world, Overlay& overlay) const {
  for (const auto& [name, painter] : painters_) {
    ORRERY_TRY(painter(world, overlay));
  }
  return {};
}

const Registry& registry_of(const WorldView& world) {
  return static_cast<const Registry&>(world.schema());
}

const FileKind* Registry::file_kind(std::string_view path) const {
  const std::string extension = file_extension(path);
  const auto found = std::ranges::find_if(file_kinds_, [&](const FileKind* kind) {
    return !extension.empty() && extension.substr(1) == kind->name;
  });
  return found != file_kinds_.end() ? *found : nullptr;
}

Result<const Command*> Registry::command(std::string_view name) const {
  const auto found = std::ranges::lower_bound(commands_, name, {}, name_of);
  if (found != commands_.end() && found->info.name == name) {
    return &*found;
  }
  std::vector<std::string_view> names(commands_.size());
  std::ranges::transform(commands_, names.begin(), name_of);
  return fail("unknown_command", "there is no command '{}'", name).hint(suggest(name, names));
}

}  // namespace orrery
