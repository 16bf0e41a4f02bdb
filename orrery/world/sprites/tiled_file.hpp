#pragma once

#include <orrery/world/sprites/sheet.hpp>
#include <orrery/world/sprites/tile_map.hpp>

#include <memory>

// What the importer makes of a map or a tile set of Tiled's: one file, with its outside tile sets
// and templates in it and its tiles decoded. Places are in pixels, to the right and down. It is
// cooked as JSON, so a change here needs a new importer_version.

namespace orrery {

/// In `properties`, a reference to an object is {"$object": ID}.
inline constexpr std::string_view tiled_object_tag = "$object";

struct TiledTileSet {
  SheetFile sheet;
  Value fault;  ///< An error, if it could not be read.
};

enum class TiledShape : std::uint8_t { rectangle, ellipse, point, polygon, polyline, tile, text };

struct TiledObject {
  std::uint32_t id = 0;
  SharedString name;
  SharedString type;
  TiledShape shape = TiledShape::rectangle;
  Vec2 position;
  Vec2 anchor;  ///< The part of its size that is at `position`, from the top left.
  Vec2 size;
  float degrees = 0;  ///< Clockwise, about `position`.
  SharedArray<Vec2> points;
  std::uint32_t tile = 0;
  bool visible = true;
  Value properties = Value::object();
};

enum class TiledLayerKind : std::uint8_t { tiles, objects, image, group };

struct TiledLayer {
  std::uint32_t id = 0;
  SharedString name;
  SharedString type;
  TiledLayerKind kind = TiledLayerKind::group;
  std::int32_t parent = -1;  ///< An earlier layer.
  Vec2 offset;               ///< From its parent.
  // These three include its parents'.
  Color color;
  Vec2 parallax{1, 1};
  bool visible = true;

  SharedArray<TileChunk> chunks;
  SharedArray<TiledObject> objects;  ///< In the order that they are drawn.
  SharedString image;
  Vec2 repeat;
  Value properties = Value::object();
};

struct TiledFile {
  bool is_map = false;
  SharedString type;
  Vec2 cell{1, 1};
  Vec2 size;  ///< 0 for a map without end.
  Color background{0, 0, 0, 0};
  Vec2 parallax_origin;
  SharedArray<TiledTileSet> tile_sets;
  SharedArray<TiledLayer> layers;  ///< From the back, and each group before what is in it.
  Value properties = Value::object();
};

void describe(Describer<TiledTileSet>& type);
void describe(Describer<TiledShape>& type);
void describe(Describer<TiledObject>& type);
void describe(Describer<TiledLayerKind>& type);
void describe(Describer<TiledLayer>& type);
void describe(Describer<TiledFile>& type);

Result<std::shared_ptr<const TiledFile>> load_tiled(const Assets& assets, std::string_view path);

}  // namespace orrery
