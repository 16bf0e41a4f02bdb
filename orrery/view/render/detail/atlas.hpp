#pragma once

#include <orrery/world/sprites/sheet.hpp>

#include <atomic>
#include <map>
#include <memory>

namespace orrery::detail {

/// An image that sprites show. Whoever reads it fills in its size.
struct SpriteImage {
  std::string path;
  Vec2 size;  ///< 0 until it has loaded.
  bool failed = false;
};

/// The part of an image that a frame is.
struct Cutout {
  // The two `image`s that are none.
  static constexpr std::uint32_t plain = 0;
  static constexpr std::uint32_t stand_in = 1;
  static constexpr std::uint32_t first_image = 2;

  std::uint32_t image = plain;
  Vec2 corner;  ///< These are in pixels, from the top left.
  Vec2 size;    ///< It may be 0 if there is no image.
  Vec2 offset;
};

/// A sheet, and the numbers of its images.
struct Atlas {
  std::shared_ptr<const Sheet> sheet;
  std::uint32_t image = Cutout::plain;
  std::vector<std::uint32_t> frame_images;  ///< For each of the file's frames.
  /// A frame that was asked for, and is not in its image.
  mutable std::atomic<std::int64_t> lacking = -1;
};

/// The atlases of one Assets.
class Atlases {
 public:
  /// True if it has had to forget those of another.
  bool use(const Assets& assets);
  /// It lasts until they are forgotten.
  const Atlas& get(std::string_view source);
  [[nodiscard]] const std::map<std::string, Atlas, std::less<>>& all() const { return atlases_; }

  [[nodiscard]] std::size_t image_count() const { return images_.size() + Cutout::first_image; }
  SpriteImage& image(std::uint32_t number) { return images_[number - Cutout::first_image]; }

  /// Nothing while its image loads. `grid` divides an image that has no sheet of its own, and
  /// `region` is a Sprite's. Any thread may call it.
  [[nodiscard]] std::optional<Cutout> cut(const Atlas& atlas, std::uint32_t frame, Vec2 grid = {},
                                          const Vec4& region = {}) const;

 private:
  std::uint32_t number_of(const AssetRef& image);

  const Assets* assets_ = nullptr;
  std::shared_ptr<const Sheet> token_;  ///< Each Assets has its own.
  std::map<std::string, Atlas, std::less<>> atlases_;
  std::map<std::string, std::uint32_t, std::less<>> numbers_;
  std::vector<SpriteImage> images_;
};

}  // namespace orrery::detail
