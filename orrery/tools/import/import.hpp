#pragma once

#include <orrery/base/core/value.hpp>
#include <orrery/host/cook/request.hpp>

#include <functional>
#include <string_view>

// The importers. They parse files from anywhere, so only orrery-asset-worker links them; the
// runtime goes through Cooker. Neither `path` nor a file that it names may be outside `root`.

namespace orrery {

/// Hears how much of an import is done, from 0 to 1.
using ImportProgress = std::function<void(float fraction)>;

/// Cooks a model, an image or a sound. The reply has the bytes.
Result<CookReply> import_asset(const Folder& root, std::string_view path,
                               const ImportSettings& settings = {}, ImportProgress progress = {});

/// Checks a source, and gives what Cooker::inspect describes.
Result<Value> inspect_asset(const Folder& root, std::string_view path);

}  // namespace orrery
