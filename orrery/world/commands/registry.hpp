#pragma once

#include <orrery/world/ecs/schema.hpp>
#include <orrery/world/ecs/services.hpp>

namespace orrery {

/// What a command may do, which tells its caller what care to take.
enum class Effect : std::uint8_t {
  reads,  ///< Only looks at the world.
  /// Changes the world and nothing else, and depends on nothing else. A session logs it for
  /// rewinding, and takes it back by snapshot if it fails.
  edits,
  /// Likewise, but it is play: it never reaches the scene, and changes nothing if it fails.
  inputs,

  // The rest need a session, so scripts cannot call them.

  steers,  ///< Acts on its world and that world's past, and on nothing else.
  hosts,   ///< Needs a world, and reaches outside it: files, the view, other worlds.
  serves,  ///< Needs no world, so it does not wait for one.
};

constexpr bool needs_session(Effect effect) {
  return effect >= Effect::steers;
}

/// What a caller may do. Each may do all that those before it may.
enum class Role : std::uint8_t {
  observer,  ///< Looks.
  player,    ///< Gives input, steps, and edits the entities that it owns.
  admin,
};

void describe(Describer<Role>& type);

struct CommandInfo {
  std::string_view name;  ///< "group.verb"
  Effect effect = Effect::reads;
  std::string_view doc;
  std::string_view example;  ///< Parameters as JSON. A test runs every example.
  /// The least that a caller needs. Only a command that needs a session says it; for the others the
  /// registry works it out from the effect.
  Role role = Role::admin;
  /// For input that makes the parameter `entity` do something: a player must own that entity.
  bool is_order = false;
};

/// A command that gives its `entity` an order.
constexpr CommandInfo order_info(std::string_view name, std::string_view doc,
                                 std::string_view example) {
  return {name, Effect::inputs, doc, example, Role::player, true};
}

/// What runs commands that need more than a world. host/session has the one real kind.
class CommandHost {
 protected:
  ~CommandHost() = default;
};

struct Command {
  CommandInfo info;
  const Type* parameters = nullptr;
  std::function<Result<Value>(World&, CommandHost*, const void* parameters)> handler;

  /// Checks `arguments` against the parameters, finds the entities that they name, and runs.
  Result<Value> call(World& world, const Value& arguments, CommandHost* host = nullptr) const;
};

class Assets;
class WorldView;
class Registry;
struct Overlay;

/// A kind of text resource whose body is one described struct. With one, `orrery check`, hot
/// reload, packs, resource.get and resource.set know those files. See world/scene/data_file.hpp.
struct FileKind {
  std::string_view name;  ///< In the envelope, and as the extension: "particles".
  int version = 1;
  const Type* type = nullptr;
  /// What the description cannot judge, such as whether other files have what this one names.
  Result<> (*check)(const Assets& assets, const void* body) = nullptr;
  /// Likewise for a file that names components, events or commands.
  Result<> (*check_names)(const Registry& registry, const Assets& assets,
                          const void* body) = nullptr;
};

/// Draws over a frame what is in no component of the view's. It must change no state.
using Painter = Result<> (*)(World& world, Overlay& overlay);

/// Everything that modules declare: a Schema, and the commands. A module is a function that takes
/// one. The CLI, scripts and the log of a session know nothing of any command but what is here.
class Registry : public Schema {
 public:
  /// The handler's second parameter is a described struct, named for the command:
  ///
  ///     Result<Value> despawn(World& world, const Despawn& parameters);
  ///     registry.add_command({"entity.despawn", Effect::edits, doc, example}, despawn);
  template <class Parameters>
  void add_command(const CommandInfo& info, Result<Value> (*handler)(World&, const Parameters&)) {
    add_command({info, &type_of<Parameters>(),
                 [handler](World& world, CommandHost*, const void* parameters) {
                   return handler(world, *static_cast<const Parameters*>(parameters));
                 }});
  }
  void add_command(Command command);

  /// Sorted by name.
  [[nodiscard]] std::span<const Command> commands() const { return commands_; }
  /// The error suggests the nearest name.
  [[nodiscard]] Result<const Command*> command(std::string_view name) const;

  /// It must outlive the registry.
  void add_file_kind(const FileKind& kind);
  /// Sorted by name.
  [[nodiscard]] std::span<const FileKind* const> file_kinds() const { return file_kinds_; }
  /// By the path's extension. Null if it has none of theirs.
  [[nodiscard]] const FileKind* file_kind(std::string_view path) const;

  /// They paint in the order of their names.
  void add_painter(std::string_view name, Painter painter);
  Result<> paint(World& world, Overlay& overlay) const;

  /// What several modules fill in together, made on first use.
  template <class T>
  T& shared() {
    if (shared_.find<T>() == nullptr) {
      shared_.provide(std::make_shared<T>());
    }
    return shared_.get<T>();
  }
  template <class T>
  [[nodiscard]] const T* find_shared() const {
    return shared_.find<T>();
  }

 private:
  Services shared_;
  std::vector<std::pair<std::string, Painter>> painters_;
  std::vector<const FileKind*> file_kinds_;
  std::vector<Command> commands_;
};

/// Of a world that was made from one.
const Registry& registry_of(const WorldView& world);

}  // namespace orrery
