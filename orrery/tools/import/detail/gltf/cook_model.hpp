#pragma once

#include <orrery/tools/import/detail/gltf/document.hpp>

namespace orrery::gltf {

/// Meshes and materials keep the file's numbers. What the file only implies comes after them: the
/// default material, and a copy of a mesh for each further pose that a node shows it in.
Result<ModelAsset> cook_model(const Document& document, detail::Sources& sources);

}  // namespace orrery::gltf
