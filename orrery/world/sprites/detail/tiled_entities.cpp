#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/scene/transform.hpp>
#include <orrery/world/sprites/detail/tiled_entities.hpp>

namespace orrery::detail {
namespace {

std::string object_key(std::uint64_t id) {
  return format_text("object-{}", id);
}

/// With entities in place of references to objects.
Value with_entities(const Value& value, bool tagged) {
  if (const Value* id = value.find(tiled_object_tag)) {
    Value key = object_key(id->to_unsigned().value_or(0));
    if (tagged) {
      return Value::object({{entity_tag, key}});
    }
    return key;
  }
  Value result = value;
  for (const auto& [key, member] : value.members()) {
    result.set(key.view(), with_entities(member, true));
  }
  return result;
}

/// Sets "a.b.c" in `object`.
void set_path(Value& object, std::string_view path, const Value& value) {
  const std::size_t dot = path.find('.');
  if (dot == std::string_view::npos) {
    object.set(path, value);
    return;
  }
  Value inner = object[path.substr(0, dot)];
  if (!inner.is_object()) {
    inner = Value::object();
  }
  set_path(inner, path.substr(dot + 1), value);
  object.set(path.substr(0, dot), inner);
}

/// The properties that are named like "Component.field".
Value settings_in(const Value& properties) {
  Value settings = Value::object();
  for (const auto& [name, value] : properties.members()) {
    const std::string_view key = name.view();
    if (key.contains('.') && key.front() >= 'A' && key.front() <= 'Z') {
      set_path(settings, key, with_entities(value, std::ranges::count(key, '.') > 1));
    }
  }
  return settings;
}

class Planner {
 public:
  Planner(const TiledFile& file, const TiledMap& settings)
      : file_(file),
        settings_(settings),
        pixels_per_meter_(settings.pixels_per_meter > 0 ? settings.pixels_per_meter : file.cell.x),
        next_layer_(settings.first_layer) {}

  Result<std::vector<TiledEntity>> plan() {
    add_map();
    std::vector<std::int32_t> places;
    std::vector<Vec2> offsets;
    for (const TiledLayer& layer : file_.layers) {
      const Vec2 above = layer.parent >= 0 ? offsets[layer.parent] : Vec2();
      offsets.push_back(above + layer.offset);
      places.push_back(static_cast<std::int32_t>(plans_.size()));
      add_layer(layer, layer.parent >= 0 ? places[layer.parent] : 0, above);
      for (std::int32_t order = 0; const TiledObject& object : layer.objects) {
        ORRERY_TRY(add_object(layer, object, places.back(), order++));
      }
    }
    return std::move(plans_);
  }

 private:
  [[nodiscard]] Vec2 size_of(Vec2 pixels) const {
    return {pixels.x / pixels_per_meter_, pixels.y / pixels_per_meter_};
  }
  /// Subtracting from zero never gives -0.
  [[nodiscard]] Vec2 place_of(Vec2 pixels) const { return size_of({pixels.x, 0 - pixels.y}); }

  [[nodiscard]] AssetRef tile_set(std::size_t number) const {
    return {format_text("{}#{}", settings_.source.path.view(), number)};
  }

  template <class Component>
  void give(const Component& component) {
    plans_.back().components.set(type_of<Component>().name, to_value(component));
  }

  void give_properties(TiledProperties properties) {
    plans_.back().settings = settings_in(properties.values);
    // Its values already have the form that they take in a scene.
    const Value values = with_entities(std::exchange(properties.values, {}), true);
    Value fields = to_value(properties);
    fields.set("values", values);
    plans_.back().components.set(type_of<TiledProperties>().name, fields);
  }

  [[nodiscard]] Sprite sprite_in(const TiledLayer& layer) const {
    return {.color = layer.color,
            .pixels_per_meter = pixels_per_meter_,
            .layer = plans_.back().layer,
            .order = plans_.back().order,
            .y_sort = layer.properties["y_sort"].as_boolean(),
            .smooth = settings_.smooth,
            .visible = layer.visible};
  }

  void add_map() {
    plans_.push_back({"map", "Map", "the map"});
    give(Transform());
    give_properties({file_.type, file_.properties, size_of(file_.size)});
    if (file_.background.a > 0 && file_.size.x > 0) {
      give(Sprite{.color = file_.background,
                  .size = size_of(file_.size),
                  .pivot = {0, 1},
                  .layer = settings_.first_layer - 1});
    }
  }

  void add_layer(const TiledLayer& layer, std::int32_t parent, Vec2 parent_offset) {
    const std::int32_t number = static_cast<std::int32_t>(
        std::clamp<std::int64_t>(layer.properties["layer"].to_integer().value_or(next_layer_),
                                 -1'000'000'000, 1'000'000'000));
    next_layer_ = layer.kind == TiledLayerKind::group ? number : number + 1;
    plans_.push_back({format_text("layer-{}", layer.id), layer.name,
                      format_text("layer '{}'", layer.name.view()), parent, number});
    const Vec2 place = place_of(layer.offset);
    give(Transform{.position = {place.x, place.y, 0}});
    give_properties({layer.type, layer.properties});
    const Vec2 inherited = layer.parent >= 0 ? file_.layers[layer.parent].parallax : Vec2{1, 1};
    if (layer.parallax != inherited || layer.repeat != Vec2()) {
      give(Parallax{layer.parallax, place_of(file_.parallax_origin - parent_offset),
                    size_of(layer.repeat)});
    }
    Sprite sprite = sprite_in(layer);
    if (layer.kind == TiledLayerKind::tiles) {
      TileMap map{.cell_size = size_of(file_.cell),
                  .cell_pixels = file_.cell,
                  .color = layer.color,
                  .layer = number,
                  .y_sort = sprite.y_sort,
                  .smooth = settings_.smooth,
                  .visible = layer.visible,
                  .chunks = layer.chunks};
      for (std::size_t set = 0; set < file_.tile_sets.size(); ++set) {
        map.tile_sets.edit().push_back(tile_set(set));
      }
      give(map);
    } else if (!layer.image.empty()) {
      sprite.source = {layer.image};
      sprite.pivot = {0, 1};
      give(sprite);
    }
  }

  Result<> add_object(const TiledLayer& layer, const TiledObject& object, std::int32_t parent,
                      std::int32_t order) {
    plans_.push_back({object_key(object.id), object.name.empty() ? object.type : object.name,
                      format_text("object {}", object.id), parent, plans_[parent].layer,
                      layer.properties["y_sort"].as_boolean() ? 0 : order});
    // A picture stands on its origin, as a character does, and a shape lies around it.
    const Vec2 origin = object.shape == TiledShape::tile ? Vec2{0.5F, 1} : Vec2{0.5F, 0.5F};
    const Vec2 size = object.points.empty() ? object.size : Vec2();
    const Vec2 aside =
        place_of({(origin.x - object.anchor.x) * size.x, (origin.y - object.anchor.y) * size.y});
    const Quat turn = object.degrees == 0
                          ? Quat()
                          : Quat::from_axis_angle({0, 0, 1}, -object.degrees * (math::pi_f / 180));
    const Vec2 place = place_of(object.position);
    give(Transform{Vec3{place.x, place.y, 0} + turn * Vec3{aside.x, aside.y, 0}, turn});

    TiledProperties properties{object.type, object.properties, size_of(size)};
    for (const Vec2 point : object.points) {
      properties.points.edit().push_back(place_of(point));
    }
    give_properties(properties);

    const auto* known = std::ranges::find(settings_.prefabs, object.type, &TiledPrefab::type);
    Value prefab = object.properties["prefab"];
    if (prefab.as_string().empty() && known != settings_.prefabs.end()) {
      prefab = known->source.path;
    }
    if (!prefab.as_string().empty()) {
      give_prefab(prefab);
    } else if (Tile{object.tile}) {
      give_picture(layer, object);
    }
    const Value* own = object.properties.find("collider");
    return give_collider(object, properties, own != nullptr ? *own : layer.properties["collider"]);
  }

  void give_prefab(const Value& source) {
    Value& components = plans_.back().components;
    components.set("Prefab", Value::object({{"source", source}}));
    Value place = components["Transform"];
    place.erase("scale");
    components.set("Transform", place);
  }

  void give_picture(const TiledLayer& layer, const TiledObject& object) {
    const Tile tile{object.tile};
    Sprite sprite = sprite_in(layer);
    sprite.source = tile_set(tile.set());
    sprite.frame = tile.frame();
    sprite.size = size_of(object.size);
    sprite.flip_x = tile.has(Tile::flip_x);
    sprite.flip_y = tile.has(Tile::flip_y);
    sprite.pivot = {0.5F, sprite.flip_y ? 1.0F : 0.0F};
    sprite.visible &= object.visible;
    give(sprite);
    if (tile.set() < file_.tile_sets.size()) {
      const auto& frames = file_.tile_sets[tile.set()].sheet.frames;
      if (const auto* frame = std::ranges::find(frames, tile.frame(), &SheetFrame::frame);
          frame != frames.end() && !frame->animation.empty()) {
        give(SpriteAnimation{frame->animation});
      }
    }
  }

  Result<> give_collider(const TiledObject& object, const TiledProperties& properties,
                         const Value& wanted) {
    static constexpr std::string_view kinds[] = {"solid", "one_way", "trigger", "none"};
    const std::string_view kind = wanted.as_string();
    if (!wanted.is_null() && !std::ranges::contains(kinds, kind)) {
      return fail("unknown_value", "object {}: the property collider cannot be {}", object.id,
                  wanted.describe())
          .hint(suggest(kind, kinds))
          .in_file(settings_.source.path.view());
    }
    const Vec2 size = properties.size;
    if (wanted.is_null() || kind == "none" ||
        (properties.points.empty() && (size.x == 0 || size.y == 0))) {
      return {};
    }
    Value collider =
        Value::object({{"trigger", kind == "trigger"}, {"one_way", kind == "one_way"}});
    if (!properties.points.empty()) {
      collider.set("shape", object.shape == TiledShape::polygon ? "polygon" : "chain");
      collider.set("points", to_value(properties.points));
    } else if (object.shape == TiledShape::ellipse) {
      collider.set("shape", size.x == size.y ? "circle" : "capsule");
      collider.set("radius", std::min(size.x, size.y) / 2);
      collider.set("height", std::max(size.x, size.y));
      collider.set("angle", size.x > size.y ? math::pi_f / 2 : 0);
    } else {
      collider.set("size", to_value(size));
      collider.set("offset", to_value(Vec2{0, object.shape == TiledShape::tile ? size.y / 2 : 0}));
    }
    plans_.back().components.set("Collider2D", collider);
    return {};
  }

  const TiledFile& file_;
  const TiledMap& settings_;
  float pixels_per_meter_;
  std::int32_t next_layer_;
  std::vector<TiledEntity> plans_;
};

}  // namespace

Result<std::vector<TiledEntity>> plan_tiled_entities(const TiledFile& file,
                                                     const TiledMap& settings) {
  return Planner(file, settings).plan();
}

}  // namespace orrery::detail
