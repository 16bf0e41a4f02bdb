#pragma once

#include <orrery/sim/script/detail/api/api.hpp>
#include <orrery/sim/script/detail/guest/catalog.hpp>
#include <orrery/world/reflect/convert.hpp>

// The functions that scripts call. Each is declared once, here, and so is in all nine languages.

namespace orrery::detail {

class WorldPort;
struct FunctionEntry;

/// One call of a function.
struct Invocation {
  WorldPort& port;
  const CatalogFunction& function;
  std::span<const Value> arguments;

  /// Null if it was left out.
  [[nodiscard]] const Value& operator[](std::size_t index) const;
  /// Checks it as a scene's field would be checked.
  template <class T>
  [[nodiscard]] Result<T> get(std::size_t index, const std::optional<T>& fallback = {}) const {
    T value = fallback.value_or(T());
    ORRERY_TRY(fallback && (*this)[index].is_null() ? Result<>()
                                                    : read(index, type_of<T>(), &value));
    return value;
  }
  /// Good while the call lasts.
  [[nodiscard]] Result<std::string_view> text(std::size_t index) const;
  /// It may be gone.
  [[nodiscard]] Result<Entity> entity(std::size_t index) const;

  /// The arguments that were given, under the names of their parameters.
  [[nodiscard]] Value named() const;

 private:
  Result<> read(std::size_t index, const Type& type, void* object) const;
  [[nodiscard]] Failure wrong(std::size_t index, std::string_view wanted) const;
};

struct FunctionEntry {
  /// "world.find(name: string) -> entity?". Braces in place of the brackets make it `named`, and
  /// "names...: string" makes it `variadic`.
  std::string signature;
  Manner manner{};
  /// One with none is internal: it is for bindings, and not in the schema.
  std::string_view doc;
  /// Null for one that is pure.
  Result<Value> (*handler)(const Invocation& call) = nullptr;
};

/// In the order of their numbers in a ApiCatalog.
std::span<const FunctionEntry> function_entries();

/// A handler for a function that is named like its command, with the same parameters.
Result<Value> order_command(const Invocation& call);
/// Runs a command with the call's arguments, and gives one member of its reply.
Result<Value> reply_part(const Invocation& call, std::string_view command, std::string_view part);

/// A handler for a function that is named like a command of its group, "raycast".
Result<Value> first_ray_hit(const Invocation& call);

void add_entity_functions(std::vector<FunctionEntry>& entries);
void add_world_functions(std::vector<FunctionEntry>& entries);
void add_game_functions(std::vector<FunctionEntry>& entries);
void add_input_functions(std::vector<FunctionEntry>& entries);
void add_physics_functions(std::vector<FunctionEntry>& entries);
void add_animation_functions(std::vector<FunctionEntry>& entries);
void add_particle_functions(std::vector<FunctionEntry>& entries);
void add_streaming_functions(std::vector<FunctionEntry>& entries);
void add_agent_functions(std::vector<FunctionEntry>& entries);
void add_net_functions(std::vector<FunctionEntry>& entries);
void add_terrain_functions(std::vector<FunctionEntry>& entries);

ApiFunction parse_signature(std::string_view signature);
/// Those that signatures name, such as Hit.
std::vector<ApiRecord> function_records();

std::unique_ptr<ApiCatalog> make_catalog(const Registry& registry);

/// An object as scripts get it: a vector is a vector, and a float is widened.
Value object_data(const Type& type, const void* object);

}  // namespace orrery::detail
