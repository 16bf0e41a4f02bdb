#pragma once

#include <orrery/base/core/shared.hpp>

namespace orrery {

enum class AssetKind : std::uint8_t {
  text,
  model,
  mesh,
  geometry,  ///< A model, one mesh of one, or an image of heights.
  picture,   ///< An image that only the view reads, so a tick does not wait for it.
};

/// Names an asset by its path in the project. The field's description says of which kind.
struct AssetRef {
  SharedString path;

  bool operator==(const AssetRef&) const = default;
};

}  // namespace orrery
