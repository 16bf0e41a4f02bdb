#pragma once

#include <orrery/base/core/value.hpp>
#include <orrery/world/assets/assets.hpp>

#include <string_view>

// The importers. They parse files from anywhere, so only orrery-asset-worker links them; the
// runtime goes through Cooker. Neither `path` nor a file that it names may be outside `root`.

namespace orrery {

Result<CookedModel> import_model(const Folder& root, std::string_view path);

/// Checks a model or an image, and gives what Cooker::inspect describes.
Result<Value> inspect_asset(const Folder& root, std::string_view path);

}  // namespace orrery
