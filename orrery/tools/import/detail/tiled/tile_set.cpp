#include <orrery/tools/import/detail/tiled/tile_set.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/sprites/tiled_file.hpp>

#include <ranges>

namespace orrery::tiled {
namespace {

constexpr int ellipse_corners = 16;

Value property_value(const Origin& origin, Members& members, const Value& property) {
  const std::string_view type = property["type"].as_string();
  const Value& value = property["value"];
  if (type == "int") {
    return static_cast<std::int64_t>(std::clamp(members.number(property, "value"), -9e15, 9e15));
  }
  if (type == "float") {
    return members.number(property, "value");
  }
  if (type == "bool") {
    return members.flag(property, "value");
  }
  if (type == "color") {
    return to_value(members.color(property, "value", {0, 0, 0, 0}));
  }
  if (type == "file" && !value.as_string().empty()) {
    return origin.resolve(value.as_string());
  }
  if (type == "object") {
    return Value::object({{tiled_object_tag, members.whole(property, "value")}});
  }
  return type == "class" && !value.is_object() ? origin.properties(members, property) : value;
}

Vec2 anchor_named(std::string_view alignment) {
  if (alignment.empty() || alignment == "unspecified") {
    return {0, 1};
  }
  return {alignment.ends_with("left")    ? 0
          : alignment.ends_with("right") ? 1
                                         : 0.5F,
          alignment.starts_with("top")      ? 0
          : alignment.starts_with("bottom") ? 1
                                            : 0.5F};
}

/// In its tile's pixels. Empty for a point.
std::vector<Vec2> collision_shape(Members& members, const Value& object) {
  const Vec2 size = members.pair(object, "width", "height");
  std::vector<Vec2> points = points_of(members, object);
  if (points.empty() && members.flag(object, "ellipse")) {
    for (int index = 0; index < ellipse_corners; ++index) {
      const float angle = 2 * math::pi_f * static_cast<float>(index) / ellipse_corners;
      points.push_back({size.x * (1 + math::cos(angle)) / 2, size.y * (1 + math::sin(angle)) / 2});
    }
  } else if (points.empty() && size != Vec2()) {
    points = {{}, {size.x, 0}, size, {0, size.y}};
  }
  const Quat turn =
      Quat::from_axis_angle({0, 0, 1}, members.real(object, "rotation") * (math::pi_f / 180));
  for (Vec2& point : points) {
    const Vec3 turned = turn * Vec3{point.x, point.y, 0};
    point = members.pair(object, "x", "y") + Vec2{turned.x, turned.y};
  }
  return points;
}

void add_shapes(const Origin& origin, Members& members, const Value& tile, SheetFrame& frame) {
  for (const Value& object : tile["objectgroup"]["objects"].items()) {
    const std::vector<Vec2> points = collision_shape(members, object);
    const bool is_line = object["polyline"].is_array();
    for (std::size_t index = 1; is_line && index < points.size(); ++index) {
      frame.shapes.edit().push_back({points[index - 1], points[index]});
    }
    if (!is_line && points.size() > 1) {
      frame.shapes.edit().emplace_back(points);
    }
    frame.one_way |= class_of(object).view() == "one_way" ||
                     origin.properties(members, object)["one_way"].as_boolean();
  }
  frame.one_way |= frame.properties["one_way"].as_boolean();
  frame.solid = frame.properties["solid"].as_boolean();
}

void add_tile(const Origin& origin, Members& members, const Value& tile, SheetFile& sheet) {
  SheetFrame frame{.frame = members.whole(tile, "id", last_frame),
                   .image = {origin.image(tile)},
                   .type = class_of(tile),
                   .properties = origin.properties(members, tile)};
  if (!frame.image.path.empty()) {
    frame.region = {members.real(tile, "x"), members.real(tile, "y"),
                    members.real(tile, "width", members.real(tile, "imagewidth")),
                    members.real(tile, "height", members.real(tile, "imageheight"))};
  }
  add_shapes(origin, members, tile, frame);
  // Tiled draws a plain rectangle over the whole tile for one that is solid.
  const Vec2 size = frame.region.z > 0 ? Vec2{frame.region.z, frame.region.w} : sheet.cell;
  if (frame.shapes.size() == 1 &&
      frame.shapes[0] == SharedArray<Vec2>{{}, {size.x, 0}, size, {0, size.y}}) {
    frame.shapes = {};
    frame.solid = true;
  }
  SheetAnimation animation{.name = std::to_string(frame.frame)};
  for (const Value& step : tile["animation"].items()) {
    animation.frames.edit().push_back(members.whole(step, "tileid", last_frame));
    animation.durations.edit().push_back(std::max(members.real(step, "duration"), 1.0F) / 1000);
  }
  if (!animation.frames.empty()) {
    frame.animation = animation.name;
    sheet.animations.edit().push_back(animation);
  }
  sheet.frames.edit().push_back(std::move(frame));
}

/// Clockwise from the top: whether each side and corner of a tile has this colour.
std::array<bool, 8> wang_marks(const Value& id, std::uint64_t color) {
  std::array<bool, 8> marks{};
  std::size_t index = 0;
  for (const Value& item : id.items()) {
    marks[index++ % 8] = item.to_unsigned() == color;
  }
  for (const auto item : std::views::split(id.as_string(), ',')) {
    marks[index++ % 8] = parse_unsigned(std::string_view(item)) == color;
  }
  return marks;
}

/// Empty if the tile has nothing of that colour.
std::string pattern_for(std::array<bool, 8> marks, std::string_view kind) {
  constexpr std::array places{1, 2, 6, 10, 9, 8, 4, 0};
  if (!std::ranges::contains(marks, true)) {
    return "";
  }
  for (std::size_t side = 0; kind == "corner" && side < 8; side += 2) {
    marks[side] = marks[side + 1] || marks[(side + 7) % 8];
  }
  std::string pattern = "??? ?#? ???";
  for (std::size_t index = 0; index < 8; ++index) {
    // A corner shows only between two sides that join.
    if (index % 2 == 0 || (kind != "edge" && marks[index - 1] && marks[(index + 1) % 8])) {
      pattern[places[index]] = marks[index] ? '#' : '.';
    }
  }
  return pattern;
}

void add_terrains(Members& members, const Value& set, SheetFile& sheet) {
  for (std::uint64_t color = 1; color <= set["colors"].items().size(); ++color) {
    const Value& name = set["colors"].items()[color - 1]["name"];
    SheetTerrain terrain{(name.as_string().empty() ? set["name"] : name).as_shared_string()};
    for (const Value& tile : set["wangtiles"].items()) {
      if (std::string pattern =
              pattern_for(wang_marks(tile["wangid"], color), set["type"].as_string());
          !pattern.empty()) {
        terrain.tiles.edit().push_back({members.whole(tile, "tileid", last_frame), pattern});
      }
    }
    if (!terrain.tiles.empty() && !terrain.name.empty()) {
      sheet.terrains.edit().push_back(terrain);
    }
  }
}

}  // namespace

std::string Origin::resolve(std::string_view relative) const {
  std::string written(relative);
  std::ranges::replace(written, '\\', '/');
  return detail::path_beside(path, written);
}

std::string Origin::image(const Value& holder) const {
  if (holder["image"].as_string().empty()) {
    return "";
  }
  std::string found = resolve(holder["image"].as_string());
  if (const Result<std::string_view> bytes = sources.look_for(found); !bytes) {
    sources.warn(fail(bytes.error()).within("an image has a stand-in"));
  }
  if (!holder["transparentcolor"].is_null()) {
    sources.warn(fail("unsupported_extension", "the transparent colour of '{}' is drawn", found)
                     .hint("Give the image an alpha channel instead."));
  }
  return found;
}

Value Origin::properties(Members& members, const Value& holder, Value base) const {
  for (const Value& property : holder["properties"].items()) {
    base.set(property["name"].as_string(), property_value(*this, members, property));
  }
  // Before 1.2, JSON had them by name.
  for (const auto& [name, value] : holder["properties"].members()) {
    base.set(name.view(), value);
  }
  return base;
}

std::vector<Vec2> points_of(Members& members, const Value& object) {
  std::vector<Vec2> points;
  for (const Value& point : object[object["polygon"].is_null() ? "polyline" : "polygon"].items()) {
    points.push_back(members.pair(point, "x", "y"));
  }
  return points;
}

Result<TileSet> read_tile_set(const Origin& origin, const Value& set) {
  Members members;
  SheetFile sheet{.image = {origin.image(set)},
                  .cell = members.pair(set, "tilewidth", "tileheight"),
                  .margin = members.whole(set, "margin"),
                  .spacing = members.whole(set, "spacing"),
                  .columns = members.whole(set, "columns"),
                  .offset = members.pair(set["tileoffset"], "x", "y")};
  if (sheet.cell.x < 1 || sheet.cell.y < 1) {
    members.note(invalid(set, "a tile set needs a tilewidth and a tileheight"));
  }
  for (const Value& tile : set["tiles"].items()) {
    add_tile(origin, members, tile, sheet);
  }
  for (const Value& wang_set : set["wangsets"].items()) {
    add_terrains(members, wang_set, sheet);
  }
  ORRERY_TRY(members.outcome());
  // This holds it to the ranges and rules of a sheet.
  if (const Result<SheetFile> checked = from_value<SheetFile>(to_value(sheet)); !checked) {
    return fail(checked.error()).at_line(set.line());
  }
  return TileSet{sheet, anchor_named(set["objectalignment"].as_string())};
}

}  // namespace orrery::tiled
