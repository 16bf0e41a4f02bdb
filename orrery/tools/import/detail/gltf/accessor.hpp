#pragma once

#include <orrery/tools/import/detail/gltf/field.hpp>

#include <cstdint>
#include <string_view>
#include <vector>

namespace orrery::gltf {

inline constexpr std::uint32_t max_accessor_count = 1U << 26;

/// The values are glTF's.
enum class Component : std::uint32_t {
  int8 = 5120,
  uint8 = 5121,
  int16 = 5122,
  uint16 = 5123,
  uint32 = 5125,
  float32 = 5126,
};

/// 0 for a value that is none of the above.
std::size_t size_of(Component component);

/// An array of scalars, vectors or matrices, whose bytes are known to be there.
struct Accessor {
  Component component = Component::float32;
  std::uint32_t width = 1;  ///< Components in an element.
  std::uint32_t count = 0;
  bool normalized = false;
  std::string_view bytes;  ///< Empty if every element is zero.
  std::size_t stride = 0;
  // Elements that replace those above: where they go, and their bytes, tightly packed.
  std::vector<std::uint32_t> sparse_indices;
  std::string_view sparse_bytes;

  [[nodiscard]] bool is_unsigned() const {
    return !normalized && (component == Component::uint8 || component == Component::uint16 ||
                           component == Component::uint32);
  }

  /// Every component of every element.
  [[nodiscard]] std::vector<float> floats() const;
  /// Likewise, for an accessor that is_unsigned.
  [[nodiscard]] std::vector<std::uint32_t> integers() const;
};

}  // namespace orrery::gltf
