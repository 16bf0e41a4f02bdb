#pragma once

#include <orrery/base/core/function_ref.hpp>
#include <orrery/world/reflect/convert.hpp>

#include <span>

namespace orrery::detail {

template <class T>
const T& as(const void* object) {
  return *static_cast<const T*>(object);
}

template <class T>
T& as(void* object) {
  return *static_cast<T*>(object);
}

/// The X of {"$entity": X}, or null if `value` is anything else.
inline const Value* tagged_entity(const Value& value) {
  return value.members().size() == 1 ? value.find(entity_tag) : nullptr;
}

/// `value` with the X of each {"$entity": X} in it replaced.
Result<Value> replace_entities(const Value& value,
                               FunctionRef<Result<Value>(const Value&)> replace);

}  // namespace orrery::detail
