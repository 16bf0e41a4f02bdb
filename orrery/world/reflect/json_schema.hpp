#pragma once

#include <orrery/base/core/value.hpp>
#include <orrery/world/reflect/type.hpp>

namespace orrery {

/// A JSON Schema (2020-12) of what from_value takes and to_value writes. It has no references, so
/// it can be put inside any document. A field's unit is under "x-unit". An asset may also be
/// {"id", "path"}, which scenes, materials and commands turn into a path before from_value sees it.
///
/// It leaves out what a schema cannot say (a struct's `check`, whether an entity exists), and the
/// spellings that only a script's values need, such as {"$vec3": [x, y, z]}.
Value json_schema(const Type& type);

}  // namespace orrery
