#pragma once

#include <orrery/world/assets/model.hpp>

#include <span>

namespace orrery::detail {

/// The same triangles, for passes that need only where vertices are: those that differ in nothing
/// but their normal, UVs or colour become one, which the GPU then shades once. Empty if that would
/// save little.
std::vector<std::uint32_t> weld_indices(const Mesh& mesh, std::span<const std::uint32_t> indices);

}  // namespace orrery::detail
