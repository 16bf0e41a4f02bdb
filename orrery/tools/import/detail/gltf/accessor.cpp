#include <orrery/base/core/assert.hpp>
#include <orrery/tools/import/detail/gltf/accessor.hpp>

#include <algorithm>
#include <cstring>
#include <limits>

namespace orrery::gltf {
namespace {

template <class Stored, class Wanted>
std::vector<Wanted> convert(const Accessor& accessor) {
  std::vector<Wanted> values(std::size_t{accessor.count} * accessor.width);
  const auto read_element = [&](std::size_t element, const char* bytes) {
    for (std::size_t i = 0; i < accessor.width; ++i) {
      Stored stored{};
      std::memcpy(&stored, bytes + i * sizeof stored, sizeof stored);
      // NOLINTNEXTLINE(bugprone-signed-char-misuse): it is a number, not a character.
      auto value = static_cast<Wanted>(stored);
      if constexpr (std::integral<Stored> && std::floating_point<Wanted>) {
        if (accessor.normalized) {
          value = std::max(value / static_cast<float>(std::numeric_limits<Stored>::max()), -1.0F);
        }
      }
      values[element * accessor.width + i] = value;
    }
  };
  for (std::size_t i = 0; !accessor.bytes.empty() && i < accessor.count; ++i) {
    read_element(i, &accessor.bytes[i * accessor.stride]);
  }
  for (std::size_t i = 0; i < accessor.sparse_indices.size(); ++i) {
    read_element(accessor.sparse_indices[i],
                 &accessor.sparse_bytes[i * accessor.width * sizeof(Stored)]);
  }
  return values;
}

}  // namespace

std::size_t size_of(Component component) {
  switch (component) {
    case Component::int8:
    case Component::uint8:
      return 1;
    case Component::int16:
    case Component::uint16:
      return 2;
    case Component::uint32:
    case Component::float32:
      return 4;
  }
  return 0;
}

std::vector<float> Accessor::floats() const {
  switch (component) {
    case Component::int8:
      return convert<std::int8_t, float>(*this);
    case Component::uint8:
      return convert<std::uint8_t, float>(*this);
    case Component::int16:
      return convert<std::int16_t, float>(*this);
    case Component::uint16:
      return convert<std::uint16_t, float>(*this);
    case Component::uint32:
      return convert<std::uint32_t, float>(*this);
    case Component::float32:
      return convert<float, float>(*this);
  }
  ORRERY_UNREACHABLE("the component type was checked");
}

std::vector<std::uint32_t> Accessor::integers() const {
  ORRERY_ASSERT(is_unsigned(), "the component type was checked");
  if (component == Component::uint8) {
    return convert<std::uint8_t, std::uint32_t>(*this);
  }
  return component == Component::uint16 ? convert<std::uint16_t, std::uint32_t>(*this)
                                        : convert<std::uint32_t, std::uint32_t>(*this);
}

}  // namespace orrery::gltf
