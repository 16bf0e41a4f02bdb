#include <orrery/base/core/hash.hpp>
#include <orrery/view/render/detail/welding.hpp>

#include <algorithm>
#include <bit>

namespace orrery::detail {

std::vector<std::uint32_t> weld_indices(const Mesh& mesh, std::span<const std::uint32_t> indices) {
  // A morph target may pull apart vertices that start in one place.
  if (!mesh.targets.empty()) {
    return {};
  }
  const std::size_t sets = mesh.weight_sets();
  const auto position = [&](std::size_t vertex) {
    return std::as_bytes(std::span(&mesh.vertices[vertex].position, 1));
  };
  const auto weights = [&](std::size_t vertex) {
    return std::as_bytes(std::span(mesh.weights).subspan(vertex * sets, sets));
  };
  constexpr std::uint32_t vacant = UINT32_MAX;
  std::vector<std::uint32_t> table(std::bit_ceil(2 * mesh.vertices.size()), vacant);
  std::vector<std::uint32_t> first_alike(mesh.vertices.size());
  std::size_t saved = 0;
  for (std::uint32_t vertex = 0; vertex < first_alike.size(); ++vertex) {
    const auto is_alike = [&](std::uint32_t other) {
      return std::ranges::equal(position(vertex), position(other)) &&
             std::ranges::equal(weights(vertex), weights(other));
    };
    std::size_t slot =
        hash_bytes(weights(vertex), hash_bytes(position(vertex))) & (table.size() - 1);
    while (table[slot] != vacant && !is_alike(table[slot])) {
      slot = (slot + 1) & (table.size() - 1);
    }
    first_alike[vertex] = table[slot] = std::min(table[slot], vertex);
    saved += first_alike[vertex] != vertex ? 1 : 0;
  }
  std::vector<std::uint32_t> welded;
  if (saved > mesh.vertices.size() / 4) {
    welded.reserve(indices.size());
    for (const std::uint32_t index : indices) {
      welded.push_back(first_alike[index]);
    }
  }
  return welded;
}

}  // namespace orrery::detail
