#include <orrery/host/workspace/detail/checked_assets.hpp>

#include <map>
#include <mutex>

namespace orrery::detail {
namespace {

class RememberingStore final : public AssetStore {
 public:
  explicit RememberingStore(std::shared_ptr<const AssetStore> store) : store_(std::move(store)) {}

  [[nodiscard]] Result<CookedModel> model(const std::string& path) const override {
    const std::scoped_lock lock(mutex_);
    if (const auto found = failures_.find(path); found != failures_.end()) {
      return fail(found->second);
    }
    Result<CookedModel> cooked = store_->model(path);
    if (!cooked) {
      Error& error = cooked.error();
      if (!error.file.empty() && error.file != path) {
        error = {error.code, error.located_message(), error.hint, path};
      }
      failures_.emplace(path, error);
    }
    return cooked;
  }
  [[nodiscard]] Result<CookedTexture> texture(const std::string& path) const override {
    return store_->texture(path);
  }
  [[nodiscard]] Result<CookedSound> sound(const std::string& path) const override {
    return store_->sound(path);
  }
  [[nodiscard]] Result<CookedTiled> tiled(const std::string& path) const override {
    return store_->tiled(path);
  }
  [[nodiscard]] Result<std::string> id_of(const std::string& path) const override {
    return store_->id_of(path);
  }
  [[nodiscard]] Result<std::string> locate(std::string_view id,
                                           std::string_view path_hint) const override {
    return store_->locate(id, path_hint);
  }

 private:
  std::shared_ptr<const AssetStore> store_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, Error> failures_;
};

}  // namespace

std::shared_ptr<const AssetStore> remembering_failures(std::shared_ptr<const AssetStore> store) {
  return std::make_shared<RememberingStore>(std::move(store));
}

}  // namespace orrery::detail
