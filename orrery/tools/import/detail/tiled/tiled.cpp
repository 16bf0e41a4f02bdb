#include <orrery/base/core/hash.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/tools/import/detail/tiled/cells.hpp>
#include <orrery/tools/import/detail/tiled/tile_set.hpp>
#include <orrery/tools/import/detail/tiled/tiled.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/sprites/tiled_file.hpp>

#include <set>

namespace orrery::tiled {
namespace {

constexpr std::size_t most_cells_a_layer = std::size_t{1} << 22;
/// The fourth is for hexagonal maps.
constexpr std::uint32_t flag_bits = 0xf000'0000;

Result<Value> read_outside(detail::Sources& sources, const std::string& path,
                           std::string_view kind) {
  ORRERY_TRY_ASSIGN(const std::string_view bytes, sources.look_for(path));
  const Result<Value> root = parse_document(bytes);
  if (!root) {
    return fail(root.error()).in_file(path);
  }
  if ((*root)["type"].as_string() != kind) {
    return fail("wrong_kind", "this is no {} of Tiled's", kind)
        .hint("Choose the file again in Tiled.")
        .in_file(path);
  }
  return root;
}

class MapReader {
 public:
  explicit MapReader(detail::Sources& sources) : origin_{sources, sources.path()} {}

  Result<TiledFile> read(const Value& map) {
    if (const std::string_view grid = map["orientation"].as_string(); grid != "orthogonal") {
      return fail("unsupported_format", "its orientation is '{}', and only orthogonal is read",
                  grid)
          .hint("Change it in Tiled's map properties.")
          .at_line(map.line());
    }
    file_ = {.is_map = true,
             .type = map["class"].as_shared_string(),
             .cell = members_.pair(map, "tilewidth", "tileheight"),
             .background = members_.color(map, "backgroundcolor", {0, 0, 0, 0}),
             .parallax_origin = members_.pair(map, "parallaxoriginx", "parallaxoriginy"),
             .properties = origin_.properties(members_, map)};
    if (file_.cell.x < 1 || file_.cell.y < 1) {
      members_.note(invalid(map, "a map needs a tilewidth and a tileheight"));
    }
    if (const Vec2 cells = members_.pair(map, "width", "height"); !members_.flag(map, "infinite")) {
      file_.size = {cells.x * file_.cell.x, cells.y * file_.cell.y};
    }
    for (const Value& set : map["tilesets"].items()) {
      first_ids_[members_.whole(set, "firstgid")] = add_tile_set(origin_, set);
    }
    ORRERY_TRY(members_.outcome());
    ORRERY_TRY(add_layers(map, -1));
    ORRERY_TRY(members_.outcome());
    if (sets_.size() > most_tile_sets) {
      return fail("too_large", "it has more than {} tile sets", most_tile_sets).hint("Merge some.");
    }
    return std::move(file_);
  }

 private:
  struct KnownSet {
    std::string path;  ///< Empty for one that is in the map.
    Vec2 anchor{0, 1};
    Sheet sheet{SheetFile()};
  };

  /// One that cannot be read keeps its number, and its tiles their places.
  std::uint32_t add_tile_set(const Origin& holder, const Value& set) {
    const std::string_view source = set["source"].as_string();
    const Origin origin{holder.sources, source.empty() ? holder.path : holder.resolve(source)};
    if (const auto known = std::ranges::find(sets_, origin.path, &KnownSet::path);
        known != sets_.end()) {
      return static_cast<std::uint32_t>(known - sets_.begin());
    }
    const Result<TileSet> read =
        (source.empty() ? set : read_outside(origin.sources, origin.path, "tileset"))
            .and_then([&](const Value& found) { return read_tile_set(origin, found); });
    KnownSet& known = sets_.emplace_back(source.empty() ? "" : origin.path);
    TiledTileSet& added = file_.tile_sets.edit().emplace_back();
    if (read) {
      known.anchor = read->anchor;
      known.sheet = Sheet(added.sheet = read->sheet);
    } else {
      const bool is_there = read.error().code != "missing_file";
      const Error fault = fail(read.error())
                              .within("a tile set has a stand-in")
                              .in_file(is_there ? origin.path : "")
                              .error();
      added.fault = error_to_value(fault);
      origin.sources.warn(fail(fault));
    }
    return static_cast<std::uint32_t>(sets_.size() - 1);
  }

  Tile tile_for(std::uint32_t id, const std::map<std::uint32_t, std::uint32_t>& first_ids,
                const Value& place) {
    const std::uint32_t number = id & ~flag_bits;
    if (number == 0) {
      return {};
    }
    const auto after = first_ids.upper_bound(number);
    if (after == first_ids.begin() || number - std::prev(after)->first > last_frame) {
      members_.note(invalid(place, format_text("no tile set has the tile {}", number)));
      return {};
    }
    const auto [first, set] = *std::prev(after);
    return Tile::of(number - first, set % most_tile_sets, id & Tile::flips);
  }

  /// Files from before 1.2 have none.
  static std::uint32_t free_id(std::uint32_t id, std::set<std::uint32_t>& used) {
    if (id == 0 || used.contains(id)) {
      id = used.empty() ? 1 : *used.rbegin() + 1;
    }
    used.insert(id);
    return id;
  }

  Result<> add_layers(const Value& group, std::int32_t parent) {
    for (const Value& given : group["layers"].items()) {
      const TiledLayer above = parent >= 0 ? file_.layers[parent] : TiledLayer();
      const Color tint = members_.color(given, "tintcolor", {});
      const float opacity = std::clamp(members_.real(given, "opacity", 1), 0.0F, 1.0F);
      const Vec2 parallax = members_.pair(given, "parallaxx", "parallaxy", 1);
      TiledLayer layer{.id = free_id(members_.whole(given, "id", INT32_MAX), layer_ids_),
                       .name = given["name"].as_shared_string(),
                       .type = given["class"].as_shared_string(),
                       .parent = parent,
                       .offset = members_.pair(given, "offsetx", "offsety"),
                       .color = {above.color.r * tint.r, above.color.g * tint.g,
                                 above.color.b * tint.b, above.color.a * tint.a * opacity},
                       .parallax = {above.parallax.x * parallax.x, above.parallax.y * parallax.y},
                       .visible = above.visible && members_.flag(given, "visible", true),
                       .properties = origin_.properties(members_, given)};
      if (const Result<> filled = fill_layer(layer, given); !filled) {
        return fail(filled.error()).within(format_text("layer '{}'", layer.name.view()));
      }
      file_.layers.edit().push_back(std::move(layer));
      ORRERY_TRY(add_layers(given, static_cast<std::int32_t>(file_.layers.size()) - 1));
    }
    return {};
  }

  Result<> fill_layer(TiledLayer& layer, const Value& given) {
    const std::string_view kind = given["type"].as_string();
    if (kind == "tilelayer") {
      layer.kind = TiledLayerKind::tiles;
      TileMap tiles;
      const bool chunked = given["chunks"].is_array() || file_.size == Vec2();
      for (const Value& holder : chunked ? given["chunks"].items() : std::span(&given, 1)) {
        ORRERY_TRY(add_tiles(tiles, given, holder));
      }
      layer.chunks = tiles.chunks;
    } else if (kind == "objectgroup") {
      layer.kind = TiledLayerKind::objects;
      for (const Value& object : given["objects"].items()) {
        layer.objects.edit().push_back(read_object(object));
      }
      if (given["draworder"].as_string() != "index") {
        std::ranges::stable_sort(layer.objects.edit(), {},
                                 [](const TiledObject& object) { return object.position.y; });
      }
    } else if (kind == "imagelayer") {
      layer.kind = TiledLayerKind::image;
      layer.image = origin_.image(given);
      layer.repeat = {members_.flag(given, "repeatx") ? members_.real(given, "imagewidth") : 0,
                      members_.flag(given, "repeaty") ? members_.real(given, "imageheight") : 0};
    }
    return members_.outcome();
  }

  Result<> add_tiles(TileMap& tiles, const Value& layer, const Value& holder) {
    const std::uint32_t width = members_.whole(holder, "width", furthest_cell);
    const std::size_t count = std::size_t{width} * members_.whole(holder, "height", furthest_cell);
    const Vec2 corner = members_.pair(holder, "x", "y");
    ORRERY_TRY(members_.outcome());
    if (count > most_cells_a_layer ||
        std::max(math::abs(corner.x) + members_.real(holder, "width"),
                 math::abs(corner.y) + members_.real(holder, "height")) > furthest_cell) {
      return fail("too_large", "it has more than {} cells, or one more than {} from its corner",
                  most_cells_a_layer, furthest_cell)
          .hint("Split the map.")
          .at_line(holder.line());
    }
    ORRERY_TRY_ASSIGN(const std::vector<std::uint32_t> ids, read_cells(layer, holder, count));
    for (std::size_t index = 0; index < count; ++index) {
      const auto column = static_cast<std::int32_t>(corner.x) + static_cast<int>(index % width);
      const auto row = static_cast<std::int32_t>(corner.y) + static_cast<int>(index / width);
      tiles.put({column, -1 - row}, tile_for(ids[index], first_ids_, holder));
    }
    return {};
  }

  /// An object whose template cannot be read keeps what it has of its own.
  TiledObject read_object(const Value& own) {
    Value object = own;
    Tile tile = tile_for(members_.whole(own, "gid"), first_ids_, own);
    Value inherited = Value::object();
    if (const std::string_view source = own["template"].as_string(); !source.empty()) {
      const Origin origin{origin_.sources, origin_.resolve(source)};
      if (const Result<Value> file = read_outside(origin.sources, origin.path, "template")) {
        const Value& base = (*file)["object"];
        for (const auto& [key, value] : base.members()) {
          object.set(key.view(), own.find(key.view()) != nullptr ? own[key.view()] : value);
        }
        inherited = origin.properties(members_, base);
        if (const Value& set = (*file)["tileset"]; !tile && set.is_object()) {
          tile = tile_for(members_.whole(base, "gid"),
                          {{members_.whole(set, "firstgid"), add_tile_set(origin, set)}}, own);
        }
      } else {
        origin.sources.warn(fail(file.error()).within("objects lack their template"));
      }
    }
    TiledObject made{.id = free_id(members_.whole(own, "id", INT32_MAX), object_ids_),
                     .name = object["name"].as_shared_string(),
                     .type = class_of(object),
                     .shape = tile ? TiledShape::tile : shape_of(object),
                     .position = members_.pair(object, "x", "y"),
                     .size = members_.pair(object, "width", "height"),
                     .degrees = members_.real(object, "rotation"),
                     .points = points_of(members_, object),
                     .tile = tile.bits,
                     .visible = members_.flag(object, "visible", true)};
    if (tile) {
      inherit_from_tile(made, sets_[tile.set()]);
    } else if (made.shape == TiledShape::text) {
      made.properties.set("text", object["text"]["text"]);
    }
    for (const auto& [key, value] : inherited.members()) {
      made.properties.set(key.view(), value);
    }
    made.properties = origin_.properties(members_, own, made.properties);
    return made;
  }

  TiledShape shape_of(const Value& object) {
    using enum TiledShape;
    if (members_.flag(object, "ellipse") || members_.flag(object, "capsule")) {
      return ellipse;
    }
    if (members_.flag(object, "point")) {
      return point;
    }
    if (!object["polygon"].is_null() || !object["polyline"].is_null()) {
      return object["polygon"].is_null() ? polyline : polygon;
    }
    return object["text"].is_null() ? rectangle : text;
  }

  static void inherit_from_tile(TiledObject& object, const KnownSet& set) {
    object.anchor = set.anchor;
    Vec2 size = set.sheet.file.cell;
    if (const SheetFrame* frame = set.sheet.find(Tile{object.tile}.frame())) {
      object.type = object.type.empty() ? frame->type : object.type;
      object.properties = frame->properties;
      size = frame->region.z > 0 ? Vec2{frame->region.z, frame->region.w} : size;
    }
    object.size = object.size == Vec2() ? size : object.size;
  }

  Origin origin_;
  Members members_;
  TiledFile file_;
  std::vector<KnownSet> sets_;
  std::map<std::uint32_t, std::uint32_t> first_ids_;  ///< To the number of each of the map's sets.
  std::set<std::uint32_t> layer_ids_;
  std::set<std::uint32_t> object_ids_;
};

Result<TiledFile> read_tiled(detail::Sources& sources) {
  ORRERY_TRY_ASSIGN(const Value root, parse_document(sources.main()));
  if (root["type"].as_string() == "map") {
    return MapReader(sources).read(root);
  }
  if (root["type"].as_string() != "tileset") {
    return fail("wrong_kind", "this is no map or tile set of Tiled's")
        .hint("Save it from Tiled, as XML or JSON.");
  }
  ORRERY_TRY_ASSIGN(const TileSet set, read_tile_set({sources, sources.path()}, root));
  return TiledFile{.cell = set.sheet.cell, .tile_sets = {{set.sheet}}};
}

}  // namespace

Result<TextAsset> cook(detail::Sources& sources) {
  ORRERY_TRY_ASSIGN(const TiledFile file, read_tiled(sources));
  const Value value = to_value(file);
  ORRERY_TRY(from_value<TiledFile>(value));
  std::string json = write_json(value);
  const std::uint64_t hash = hash_text(json);
  return TextAsset{std::move(json), hash};
}

Result<Value> inspect(detail::Sources& sources) {
  ORRERY_TRY_ASSIGN(const TiledFile file, read_tiled(sources));
  std::size_t tiles = 0;
  std::size_t objects = 0;
  for (const TiledLayer& layer : file.layers) {
    objects += layer.objects.size();
    for (const TileChunk& chunk : layer.chunks) {
      chunk.each([&](Cell, Tile) { ++tiles; });
    }
  }
  return Value::object({{"tile_sets", file.tile_sets.size()},
                        {"layers", file.layers.size()},
                        {"tiles", tiles},
                        {"objects", objects}});
}

}  // namespace orrery::tiled
