#pragma once

#include <orrery/base/core/value.hpp>
#include <orrery/tools/import/detail/sources.hpp>

// FBX and OBJ. Assimp parses and triangulates; the rest is done here, as it is for glTF:
//
//     assimp      runs the parser on Sources, and converts units and axes
//     nodes       turns its scene into a ModelAsset, with the help of meshes and materials

namespace orrery::assimp {

Result<ModelAsset> cook(detail::Sources& sources);
Result<Value> inspect(detail::Sources& sources);

}  // namespace orrery::assimp
