#pragma once

#include <orrery/tools/import/import.hpp>
#include <orrery/world/assets/cooked.hpp>
#include <tests/support/folders.hpp>
#include <tests/support/results.hpp>

namespace orrery {

/// What the runtime would get: so it has also passed the checks of decoding.
inline Result<CookedModel> import_model(const Folder& root, std::string_view path) {
  ORRERY_TRY_ASSIGN(const CookReply reply, import_asset(root, path));
  return CookedModel{test::must(decode_cooked<ModelAsset>(reply.bytes)), reply.sources};
}

class Imported : public ::testing::Test {
 protected:
  template <class Asset>
  Result<Asset> cook(std::string_view path, std::string_view bytes,
                     const ImportSettings& settings = {}) {
    folder.write(path, bytes);
    ORRERY_TRY_ASSIGN(reply, import_asset(root, path, settings));
    return test::must(decode_cooked<Asset>(reply.bytes));
  }

  test::TemporaryFolder folder;
  Folder root{folder.path()};
  CookReply reply;
};

}  // namespace orrery
