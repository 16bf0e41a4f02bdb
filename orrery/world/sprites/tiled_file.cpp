#include <orrery/base/json/json.hpp>
#include <orrery/world/assets/assets.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/sprites/tiled_file.hpp>

namespace orrery {
namespace {

Result<> check_layer_parents(const TiledFile& file) {
  for (std::size_t index = 0; index < file.layers.size(); ++index) {
    if (std::cmp_greater_equal(file.layers[index].parent, index)) {
      return fail("invalid_cooked_asset", "a layer comes before its group")
          .hint("Delete the cache folder, and it will be cooked again.");
    }
  }
  return {};
}

}  // namespace

void describe(Describer<TiledTileSet>& type) {
  type.name("TiledTileSet", "A tile set of Tiled's.");
  type.field("sheet", &TiledTileSet::sheet, "Its tiles.");
  type.field("fault", &TiledTileSet::fault, "Why it could not be read.");
}

void describe(Describer<TiledShape>& type) {
  type.name("TiledShape", "The form of an object in Tiled.");
  type.values({"rectangle", "ellipse", "point", "polygon", "polyline", "tile", "text"});
}

void describe(Describer<TiledObject>& type) {
  using O = TiledObject;
  type.name("TiledObject", "An object of Tiled's.");
  type.field("id", &O::id, "Unique in its map.");
  type.field("name", &O::name, "It may be empty.");
  type.field("type", &O::type, "Its class.");
  type.field("shape", &O::shape, "Its form.");
  type.field("position", &O::position, "In its layer.");
  type.field("anchor", &O::anchor, "The part of its size that is at its position.");
  type.field("size", &O::size, "Width and height.").at_least(0);
  type.field("degrees", &O::degrees, "Its rotation.");
  type.field("points", &O::points, "From its position.");
  type.field("tile", &O::tile, "As in a chunk.");
  type.field("visible", &O::visible, "Whether it is drawn.");
  type.field("properties", &O::properties, "With its tile's and its template's.");
}

void describe(Describer<TiledLayerKind>& type) {
  type.name("TiledLayerKind", "What a layer of Tiled's holds.");
  type.values({"tiles", "objects", "image", "group"});
}

void describe(Describer<TiledLayer>& type) {
  using L = TiledLayer;
  type.name("TiledLayer", "A layer of Tiled's.");
  type.field("id", &L::id, "Unique in its map.");
  type.field("name", &L::name, "It may be empty.");
  type.field("type", &L::type, "Its class.");
  type.field("kind", &L::kind, "What it holds.");
  type.field("parent", &L::parent, "Its group, or -1.").at_least(-1);
  type.field("offset", &L::offset, "From its group.");
  type.field("color", &L::color, "Its tint and opacity.");
  type.field("parallax", &L::parallax, "How fast it scrolls.");
  type.field("visible", &L::visible, "Whether it is drawn.");
  type.field("chunks", &L::chunks, "Its tiles.");
  type.field("objects", &L::objects, "From the back.");
  type.field("image", &L::image, "A path in the project.");
  type.field("repeat", &L::repeat, "The intervals at which its image repeats.");
  type.field("properties", &L::properties, "Its own.");
}

void describe(Describer<TiledFile>& type) {
  using F = TiledFile;
  type.name("TiledFile", "A map or a tile set of Tiled's.");
  type.field("is_map", &F::is_map, "Otherwise it is one tile set.");
  type.field("type", &F::type, "Its class.");
  type.field("cell", &F::cell, "The size of its grid's cells.").range(1, largest_frame);
  type.field("size", &F::size, "Of the whole map.");
  type.field("background", &F::background, "Clear for none.");
  type.field("parallax_origin", &F::parallax_origin, "Where no layer is shifted.");
  type.field("tile_sets", &F::tile_sets, "In its order, and then its templates'.");
  type.field("layers", &F::layers, "From the back.");
  type.field("properties", &F::properties, "Its own.");
  type.check<check_layer_parents>();
}

Result<std::shared_ptr<const TiledFile>> load_tiled(const Assets& assets, std::string_view path) {
  ORRERY_TRY_ASSIGN(const auto json, assets.tiled(path));
  const auto read = assets.derived<Result<TiledFile>>(format_text("tiled {}", path), [&] {
    return parse_json(json->text).and_then([](const Value& value) {
      return from_value<TiledFile>(value);
    });
  });
  if (!*read) {
    Error error = read->error();
    error.line = 0;  // It is a line of the cooked text.
    return fail(std::move(error)).in_file(path);
  }
  return std::shared_ptr<const TiledFile>(read, &**read);
}

}  // namespace orrery
