#pragma once

#include <orrery/base/core/random.hpp>
#include <orrery/sim/script/detail/guest/catalog.hpp>

namespace orrery::detail {

/// All that a script can reach while it runs. In the engine's process it is the world itself, and
/// in a host a mirror that gives the same answers.
class Port {
 public:
  [[nodiscard]] virtual const ApiCatalog& catalog() const = 0;

  /// Runs one of the catalog's functions. Arguments that are left out are null.
  virtual Result<Value> ask(const CatalogFunction& function, std::span<const Value> arguments) = 0;
  Result<Value> ask(std::string_view function, std::initializer_list<Value> arguments);

  /// Fails if the entity is gone.
  virtual Result<bool> has(Entity entity, const CatalogComponent& component) = 0;
  virtual Result<Value> get(Entity entity, const CatalogField& field) = 0;
  virtual Result<> set(Entity entity, const CatalogField& field, const Value& value) = 0;

  /// The same for a raw field, without making a Value.
  virtual Result<> read(Entity entity, const CatalogField& field, void* bytes) = 0;
  virtual Result<> write(Entity entity, const CatalogField& field, const void* bytes) = 0;

 protected:
  ~Port() = default;
};

/// Works out a function whose manner is `pure`.
Result<Value> pure_function(std::string_view name, std::span<const Value> arguments);

/// For a function that is `named`: from a map of its arguments to a list of them.
Result<std::vector<Value>> in_parameter_order(const CatalogFunction& function, const Value& given);

/// `random.number` and `random.integer`, for both kinds of port.
Result<Value> draw_from(Random& stream, std::string_view function,
                        std::span<const Value> arguments);
/// The name of the stream that such a call draws from.
std::string_view stream_name(std::string_view function, std::span<const Value> arguments,
                             std::string_view script);

/// The project's path for what the file `from` imports: `name` is from the project's root, or from
/// that file's folder if it starts with "./" or "../".
Result<std::string> resolve_import(std::string_view from, std::string_view name);

/// For an entity that a script kept, outside its state, from a callback in another world.
Failure foreign_entity(Entity entity);

}  // namespace orrery::detail
