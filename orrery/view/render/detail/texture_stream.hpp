#pragma once

#include <orrery/view/render/detail/texture_upload.hpp>
#include <orrery/view/render/detail/warnings.hpp>
#include <orrery/view/rhi/device.hpp>
#include <orrery/world/assets/assets.hpp>

#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>
#include <thread>

namespace orrery::detail {

/// The textures of materials, read on a thread of its own and kept on the GPU within a budget.
/// Nothing that the simulation reads comes through here, so when one arrives changes no tick.
///
/// For each frame: want() those that it draws, then update(), then find() them.
class TextureStream {
 public:
  /// Colours are read as sRGB, unless their file's settings say otherwise. Data never is.
  enum class Use : std::uint8_t { color, data };
  using Key = std::pair<std::string, Use>;

  struct Found {
    rhi::Texture texture;  ///< Null while it loads, and if it has failed.
    bool failed = false;
    rhi::Size size;                 ///< Of its image,
    std::uint32_t first_level = 0;  ///< and the levels of that which the texture has.
    std::uint32_t last_level = 0;

    bool operator==(const Found&) const = default;
  };

  TextureStream(rhi::Device& device, Warnings& warnings) : device_(device), warnings_(warnings) {}

  /// With at least `texels` across. It gets the most that the frame wants of it, and is read again
  /// in the background when that calls for other levels than it has.
  void want(const Assets& assets, const Key& key, float texels = full_detail);
  /// The files may have changed. Each is read again when next wanted, and shows as it was
  /// meanwhile.
  void doubt_all();
  /// Uploads what has arrived, or with `wait`, all that was wanted. To keep within `budget` it
  /// drops what was wanted longest ago, and then leaves out the largest mipmaps.
  Result<> update(std::size_t budget, bool wait);
  [[nodiscard]] Found find(const Key& key) const;

  [[nodiscard]] std::size_t bytes() const { return bytes_; }
  [[nodiscard]] std::uint32_t loading() const { return loading_; }
  [[nodiscard]] std::uint64_t uploads() const { return uploads_; }

 private:
  struct Entry {
    rhi::Owned<rhi::Texture> texture;
    rhi::Size size;
    std::uint32_t first_level = 0;
    std::uint32_t last_level = 0;
    float texels = 0;               ///< The most that its last frame wanted.
    std::uint32_t asked_level = 0;  ///< `first_level`, had there been room.
    Assets::TextureReader reader;   ///< From want() until that frame's update() ends.
    std::size_t bytes = 0;
    std::vector<AssetVersion> sources;
    std::uint64_t wanted_in = 0;
    bool doubted = true;
    bool loading = false;
    bool failed = false;
  };

  /// Has those read that are in doubt, or have the wrong levels. False if there are none.
  bool request_wanted();
  void read_requests(const std::stop_token& stop);
  Result<> receive(const Key& key, const Result<CookedTexture>& cooked, std::size_t budget);
  void evict_down_to(std::size_t bytes);

  rhi::Device& device_;
  Warnings& warnings_;
  std::map<Key, Entry> entries_;
  std::vector<Key> wanted_;  ///< In this frame.
  std::size_t bytes_ = 0;
  std::uint32_t loading_ = 0;
  std::uint64_t frame_ = 1;
  std::uint64_t uploads_ = 0;

  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::deque<std::pair<Key, Assets::TextureReader>> requests_;
  std::deque<std::pair<Key, Result<CookedTexture>>> arrivals_;
  std::jthread reader_;
};

}  // namespace orrery::detail
