#pragma once

#include <orrery/base/core/function_ref.hpp>
#include <orrery/world/reflect/describe.hpp>

// Between described types and Values: the one way in for data from files, commands and scripts.

namespace orrery {

/// Inside a field of type Value, an entity is written {"$entity": ...}, so that it stays an entity
/// through JSON and follows its entity through a save.
inline constexpr std::string_view entity_tag = "$entity";

/// Gives the entity that a handle, an id or a name stands for. It is never asked about null.
using EntityReader = FunctionRef<Result<Entity>(const Value&)>;
/// Gives what to write for an entity. It is never asked about the null entity.
using EntityWriter = FunctionRef<Value(Entity)>;

/// Takes a handle, as it is or as "7v1", without asking any world.
inline constexpr struct ReadHandle {
  Result<Entity> operator()(const Value& value) const;
} read_handle;
inline constexpr auto write_handle = [](Entity entity) { return Value(entity); };

/// Vectors become arrays, enumerations their names, and integers past 2^53 strings.
Value to_value(const Type& type, const void* object, EntityWriter write_entity = write_handle);

/// Checks `value` and stores it. A struct keeps the fields that `value` leaves out, and an object
/// in a field of type Value keeps its other members, apart from those set to null. An error has the
/// line of the value at fault, and leaves `object` partly changed: read into a copy.
Result<> from_value(const Type& type, void* object, const Value& value,
                    EntityReader read_entity = read_handle);

/// Likewise for one field of `object`, which is an `owner`.
Result<> field_from_value(const Type& owner, const Field& field, void* object, const Value& value,
                          EntityReader read_entity = read_handle);

template <class T>
Value to_value(const T& object) {
  return to_value(type_of<T>(), &object);
}

template <class T>
Result<T> from_value(const Value& value) {
  T object{};
  ORRERY_TRY(from_value(type_of<T>(), &object, value));
  return object;
}

}  // namespace orrery
