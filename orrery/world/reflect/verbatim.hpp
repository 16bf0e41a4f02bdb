#pragma once

#include <orrery/world/reflect/describe.hpp>

namespace orrery {

/// A parameter that is taken exactly as it was given. In a Value, {"$entity": "Door"} is looked up
/// at once; here it is left for whoever reads the document later.
struct Verbatim {
  Value value;
};

inline void describe(Describer<Verbatim>& type) {
  type.primitive("value", TypeKind::value);
}

}  // namespace orrery
