#pragma once

#include <orrery/base/core/value.hpp>
#include <orrery/tools/import/detail/sources.hpp>

// glTF 2.0 and GLB, in three steps:
//
//     container   finds the JSON and the binary chunk
//     read_*      check the whole file, and give a Document in which every reference holds
//     cook_*      turn a Document into a ModelAsset

namespace orrery::gltf {

Result<ModelAsset> cook(detail::Sources& sources);
Result<Value> inspect(detail::Sources& sources);

}  // namespace orrery::gltf
