#pragma once

#include <orrery/base/core/value.hpp>

namespace orrery {

/// Gathers the binary part of a glTF 2.0 file, and wraps a document round it.
class GltfWriter {
 public:
  /// glTF's numbers for the types of components.
  enum class Number : std::uint16_t { uint16 = 5123, uint32 = 5125, float32 = 5126 };
  /// Likewise for what a view is bound as.
  enum class Target : std::uint16_t { unsaid = 0, vertices = 34962, indices = 34963 };

  /// `type` is such as "VEC3".
  static Value accessor(std::string_view type, Number number, std::size_t count);

  // Each gives the number of what it has added.
  std::size_t add_view(std::span<const std::byte> data, Target target = Target::unsaid);
  std::size_t add(std::span<const std::byte> data, Value accessor, Target target = Target::unsaid);

  /// `members` are the document's, apart from its asset, accessors, bufferViews and buffers. At
  /// least one view must have been added.
  [[nodiscard]] std::string glb(const Value& members) const;
  /// Likewise as text, with the buffer inside it.
  [[nodiscard]] std::string gltf(const Value& members) const;

 private:
  [[nodiscard]] Value document(const Value& members, const Value& buffer) const;

  std::string bytes_;
  Value views_ = Value::array();
  Value accessors_ = Value::array();
};

}  // namespace orrery
