#pragma once

#include <orrery/world/reflect/describe.hpp>

#include <optional>

// A sheet divides images into numbered frames, for sprites and for tiles alike. Its pixels count
// from the top left. sheet.cpp documents each field.

namespace orrery {

class Assets;

inline constexpr std::string_view sheet_kind = "sheet";
inline constexpr int sheet_version = 1;
inline constexpr std::uint32_t last_frame = (1U << 20) - 2;
inline constexpr float largest_frame = 16'384;
/// In seconds. A sum of ticks that falls short of a frame's start by less has reached it.
inline constexpr float frame_time_margin = 1e-4F;

struct SheetFrame {
  std::uint32_t frame = 0;
  std::uint32_t count = 1;
  AssetRef image;
  Vec4 region;
  Vec2 offset;
  bool solid = false;
  bool one_way = false;
  SharedArray<SharedArray<Vec2>> shapes;
  SharedString animation;
  SharedString type;
  Value properties = Value::object();

  [[nodiscard]] bool collides() const { return solid || one_way || !shapes.empty(); }
};

struct SheetAnimation {
  SharedString name;
  SharedArray<std::uint32_t> frames;
  float fps = 10;
  SharedArray<float> durations;
  bool loop = true;
  SharedString next;

  [[nodiscard]] float length() const;
  /// Past its end it starts again, or holds its last frame.
  [[nodiscard]] std::uint32_t frame_at(double seconds) const;
};

struct TerrainTile {
  std::uint32_t frame = 0;
  SharedString pattern;
};

struct SheetTerrain {
  SharedString name;
  SharedArray<TerrainTile> tiles;
};

/// A .sheet file.
struct SheetFile {
  AssetRef image;
  Vec2 cell;
  std::uint32_t margin = 0;
  std::uint32_t spacing = 0;
  std::uint32_t columns = 0;
  Vec2 offset;
  SharedArray<SheetFrame> frames;
  SharedArray<SheetAnimation> animations;
  SharedArray<SheetTerrain> terrains;
};

void describe(Describer<SheetFrame>& type);
void describe(Describer<SheetAnimation>& type);
void describe(Describer<TerrainTile>& type);
void describe(Describer<SheetTerrain>& type);
void describe(Describer<SheetFile>& type);

/// A sheet that is ready for use.
class Sheet {
 public:
  explicit Sheet(SheetFile contents, std::optional<Error> why_empty = {});

  /// Null for a frame that the file says nothing about.
  [[nodiscard]] const SheetFrame* find(std::uint32_t frame) const {
    return frame < entries_.size() && entries_[frame] > 0 ? &file.frames[entries_[frame] - 1]
                                                          : nullptr;
  }
  /// Null if there is none of that name.
  [[nodiscard]] const SheetAnimation* animation(std::string_view name) const;
  /// The first terrain that has this frame, or null.
  [[nodiscard]] const SheetTerrain* terrain_of(std::uint32_t frame) const;

  SheetFile file;
  std::optional<Error> fault;  ///< With one it has nothing in it, and is drawn as a stand-in.

 private:
  std::vector<std::uint32_t> entries_;  ///< By frame: one more than its place in `file.frames`.
};

/// From the text of a .sheet file. Images that have moved are followed by their ids.
Result<SheetFile> parse_sheet(const Assets& assets, std::string_view text);
/// An error for each image of the sheet that is not there.
std::vector<Error> missing_images(const Assets& assets, const SheetFile& sheet);

/// `source` is an image, a .sheet, a tile set of Tiled's, "level.tmx#1" for a map's second tile
/// set, or empty. It is read once for each Assets, whether or not that succeeds.
std::shared_ptr<const Sheet> load_sheet(const Assets& assets, std::string_view source);

}  // namespace orrery
