#pragma once

#include <orrery/world/assets/assets.hpp>

namespace orrery::detail {

/// A check loads a scene many times over, so a model that fails is not cooked again. Its error
/// names the model, as the scene does, even if a buffer or an image of the model is at fault.
std::shared_ptr<const AssetStore> remembering_failures(std::shared_ptr<const AssetStore> store);

}  // namespace orrery::detail
