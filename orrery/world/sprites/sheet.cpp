#include <orrery/base/files/files.hpp>
#include <orrery/base/json/resource.hpp>
#include <orrery/world/assets/assets.hpp>
#include <orrery/world/assets/source_kind.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/sprites/sheet.hpp>
#include <orrery/world/sprites/tiled_file.hpp>

#include <cmath>
#include <set>

namespace orrery {
namespace {

Result<> check_frame(const SheetFrame& frame) {
  if (frame.frame + frame.count - 1 > last_frame) {
    return fail("out_of_range", "frame and count reach past frame {}", last_frame)
        .hint("Make count smaller.");
  }
  if (std::ranges::any_of(frame.shapes, [](const auto& shape) { return shape.size() < 2; })) {
    return fail("invalid_shape", "a shape of frame {} has fewer than two points", frame.frame)
        .hint("A slope is like \"shapes\": [[[0, 16], [16, 16], [16, 0]]].");
  }
  if (!frame.properties.is_object()) {
    return fail("wrong_type", "properties must be an object, not {}", frame.properties.describe())
        .hint(R"(Write it like {"damage": 1}.)");
  }
  return {};
}

Result<> check_animation(const SheetAnimation& animation) {
  if (animation.name.empty() || animation.frames.empty()) {
    return fail("missing_field", "an animation needs a name and at least one frame")
        .hint(R"(Write it like {"name": "run", "frames": [0, 1, 2]}.)");
  }
  if (!animation.durations.empty() && animation.durations.size() != animation.frames.size()) {
    return fail("out_of_range", "the animation '{}' has {} frames and {} durations",
                animation.name.view(), animation.frames.size(), animation.durations.size())
        .hint("Give one for each frame, or leave them out and use fps.");
  }
  if (animation.loop && !animation.next.empty()) {
    return fail("conflicting_fields", "the animation '{}' loops, so its next would never play",
                animation.name.view())
        .hint(R"(Give it "loop": false.)");
  }
  return {};
}

Result<> check_pattern(const TerrainTile& tile) {
  const std::string_view text = tile.pattern.view();
  if (text.size() != 11 || text[3] != ' ' || text[7] != ' ' || text[5] != '#' ||
      std::ranges::count_if(text, [](char c) { return c == '#' || c == '.' || c == '?'; }) != 9) {
    return fail("unknown_value", "'{}' is no pattern", text)
        .hint("Write three rows of '#', '.' or '?', with '#' in the middle, like \"?.? ### ?#?\".");
  }
  return {};
}

Result<> check_terrain(const SheetTerrain& terrain) {
  if (terrain.name.empty() || terrain.tiles.empty()) {
    return fail("missing_field", "a terrain needs a name and at least one tile")
        .hint("Give it a name, and tiles that each have a frame and a pattern.");
  }
  return {};
}

Result<> check_sheet_file(const SheetFile& sheet) {
  if ((sheet.cell.x == 0) != (sheet.cell.y == 0)) {
    return fail("out_of_range", "a cell cannot be {} by {}", sheet.cell.x, sheet.cell.y)
        .hint("Give both sides, or leave 'cell' out for one frame.");
  }
  std::vector<std::string_view> names;
  for (const SheetAnimation& animation : sheet.animations) {
    if (std::ranges::contains(names, animation.name.view())) {
      return fail("duplicate_name", "two animations are called '{}'", animation.name.view())
          .hint("Rename one.");
    }
    names.push_back(animation.name.view());
  }
  const auto check_name = [&](const SharedString& name) -> Result<> {
    if (!name.empty() && !std::ranges::contains(names, name.view())) {
      return fail("unknown_value", "the sheet has no animation '{}'", name.view())
          .hint(names.empty() ? "Add it under \"animations\"." : suggest(name.view(), names));
    }
    return {};
  };
  for (const SheetAnimation& animation : sheet.animations) {
    ORRERY_TRY(check_name(animation.next));
  }
  for (const SheetFrame& frame : sheet.frames) {
    ORRERY_TRY(check_name(frame.animation));
    if (!frame.shapes.empty() && frame.region.z == 0 && (sheet.cell.x == 0 || sheet.cell.y == 0)) {
      return fail("missing_field", "frame {} has shapes, and no size to place them in", frame.frame)
          .hint("Give it a region, or give the sheet a cell.");
    }
  }
  return {};
}

/// `holder`, with a path in place of an image that is {"id", "path"}.
Result<Value> with_image_path(const Assets& assets, Value holder) {
  if (const Value image = holder["image"]; image.is_object()) {
    const std::string_view id = image["id"].as_string();
    const std::string_view hint = image["path"].as_string();
    ORRERY_TRY_ASSIGN(const std::string path,
                      id.empty() ? Result<std::string>(hint) : assets.locate(id, hint));
    holder.set("image", path);
  }
  return holder;
}

Result<SheetFile> tiled_sheet(const Assets& assets, std::string_view path, std::uint64_t number) {
  ORRERY_TRY_ASSIGN(const auto file, load_tiled(assets, path));
  if (number >= file->tile_sets.size()) {
    return fail("out_of_range", "it has no tile set {}", number)
        .hint(format_text("It has {}, numbered from 0.", file->tile_sets.size()));
  }
  const TiledTileSet& set = file->tile_sets[number];
  return set.fault.is_null() ? Result<SheetFile>(set.sheet) : fail(error_from_value(set.fault));
}

Result<SheetFile> read_sheet(const Assets& assets, std::string_view path,
                             std::optional<std::uint64_t> number) {
  if (number || source_kind(path) == SourceKind::tiled) {
    return tiled_sheet(assets, path, number.value_or(0));
  }
  if (source_kind(path) == SourceKind::texture) {
    return assets.check_texture(path).transform([&] { return SheetFile{.image = {path}}; });
  }
  if (file_extension(path) != ".sheet") {
    return fail("wrong_kind", "this is no image, sheet or tile set")
        .hint("Name an image, a .sheet file, or Tiled's .tsx or .tsj.");
  }
  ORRERY_TRY_ASSIGN(const auto text, assets.text(path));
  return parse_sheet(assets, text->text);
}

}  // namespace

void describe(Describer<SheetFrame>& type) {
  using F = SheetFrame;
  type.name("SheetFrame", "What is special about some frames of a sheet.");
  type.field("frame", &F::frame, "Its number.").at_most(last_frame).required();
  type.field("count", &F::count, "How many frames from there on are alike.").range(1, last_frame);
  type.field("image", &F::image, "In place of the sheet's.").asset(AssetKind::picture);
  type.field("region", &F::region, "Left, top, width and height, in place of a cell.")
      .unit("px")
      .range(0, largest_frame);
  type.field("offset", &F::offset, "Draws it this far to the right and down.")
      .unit("px")
      .range(-largest_frame, largest_frame);
  type.field("solid", &F::solid, "As a tile, all of it collides.");
  type.field("one_way", &F::one_way, "As a tile, it collides only from above.");
  type.field("shapes", &F::shapes, "As a tile, these polygons collide in place of all of it.")
      .unit("px")
      .range(-largest_frame, largest_frame);
  type.field("animation", &F::animation, "As a tile, it shows this animation.");
  type.field("type", &F::type, "For scripts.");
  type.field("properties", &F::properties, "For scripts.");
  type.check<check_frame>();
}

void describe(Describer<SheetAnimation>& type) {
  using A = SheetAnimation;
  type.name("SheetAnimation", "Frames that are shown in turn.");
  type.field("name", &A::name, "What SpriteAnimation.clip calls it.");
  type.field("frames", &A::frames, "Their numbers.").at_most(last_frame);
  type.field("fps", &A::fps, "Frames a second.").range(1e-3, 1000);
  type.field("durations", &A::durations, "For each frame, in place of fps.")
      .unit("s")
      .range(1e-3, 1e6);
  type.field("loop", &A::loop, "Whether it starts again at its end.");
  type.field("next", &A::next, "The animation that follows one that does not loop.");
  type.check<check_animation>();
}

void describe(Describer<TerrainTile>& type) {
  type.name("TerrainTile", "A tile of a terrain, and the neighbours that call for it.");
  type.field("frame", &TerrainTile::frame, "Its number.").at_most(last_frame).required();
  type.field("pattern", &TerrainTile::pattern,
             "Three rows of three cells: '#' is this terrain, '.' is not, and '?' is either.");
  type.check<check_pattern>();
}

void describe(Describer<SheetTerrain>& type) {
  type.name("SheetTerrain", "Tiles that are chosen to fit their neighbours.");
  type.field("name", &SheetTerrain::name, "What the tile commands call it.");
  type.field("tiles", &SheetTerrain::tiles, "The one that fits best is used.");
  type.check<check_terrain>();
}

void describe(Describer<SheetFile>& type) {
  using S = SheetFile;
  type.name("Sheet", "Divides images into numbered frames, for sprites and tiles.");
  type.field("image", &S::image, "An image in the project.").asset(AssetKind::picture);
  type.field("cell", &S::cell, "The size of each frame. They count from 0, row by row.")
      .unit("px")
      .range(0, largest_frame);
  type.field("margin", &S::margin, "Around all the cells.").unit("px").at_most(largest_frame);
  type.field("spacing", &S::spacing, "Between cells.").unit("px").at_most(largest_frame);
  type.field("columns", &S::columns, "Cells in a row; 0 for as many as fit.").at_most(last_frame);
  type.field("offset", &S::offset, "Draws every frame this far to the right and down.")
      .unit("px")
      .range(-largest_frame, largest_frame);
  type.field("frames", &S::frames, "Of two entries for one frame, the later counts.");
  type.field("animations", &S::animations, "For sprites and tiles.");
  type.field("terrains", &S::terrains, "For autotiling.");
  type.check<check_sheet_file>();
}

float SheetAnimation::length() const {
  return durations.empty() ? static_cast<float>(frames.size()) / fps
                           : std::ranges::fold_left(durations, 0.0F, std::plus());
}

std::uint32_t SheetAnimation::frame_at(double seconds) const {
  seconds += frame_time_margin;
  seconds = loop ? std::fmod(seconds, double{length()}) : seconds;
  for (std::size_t index = 0; index + 1 < frames.size(); ++index) {
    seconds -= durations.empty() ? 1.0 / fps : durations[index];
    if (seconds < 0) {
      return frames[index];
    }
  }
  return frames[frames.size() - 1];
}

Sheet::Sheet(SheetFile contents, std::optional<Error> why_empty)
    : file(std::move(contents)), fault(std::move(why_empty)) {
  for (std::uint32_t index = 0; index < file.frames.size(); ++index) {
    const SheetFrame& entry = file.frames[index];
    entries_.resize(std::max<std::size_t>(entries_.size(), entry.frame + entry.count));
    std::fill_n(entries_.begin() + entry.frame, entry.count, index + 1);
  }
}

const SheetAnimation* Sheet::animation(std::string_view name) const {
  const auto* found = std::ranges::find_if(
      file.animations, [&](const SheetAnimation& it) { return it.name.view() == name; });
  return found != file.animations.end() ? found : nullptr;
}

const SheetTerrain* Sheet::terrain_of(std::uint32_t frame) const {
  const auto* found = std::ranges::find_if(file.terrains, [&](const SheetTerrain& it) {
    return std::ranges::contains(it.tiles, frame, &TerrainTile::frame);
  });
  return found != file.terrains.end() ? found : nullptr;
}

Result<SheetFile> parse_sheet(const Assets& assets, std::string_view text) {
  ORRERY_TRY_ASSIGN(const Resource file, parse_resource(text, sheet_kind, sheet_version));
  ORRERY_TRY_ASSIGN(Value body, with_image_path(assets, file.body));
  // As in a material, a member that is not known is an error only if it looks like a misspelling.
  for (const auto& [key, value] : file.body.members()) {
    if (const Result<const Field*> field = type_of<SheetFile>().field(key.view());
        !field && !field.error().hint.starts_with("Did you mean")) {
      body.erase(key.view());
    }
  }
  if (const Value listed = body["frames"]; listed.is_array()) {
    Value frames = Value::array();
    for (const Value& frame : listed.items()) {
      ORRERY_TRY_ASSIGN(Value found, with_image_path(assets, frame));
      frames.push(std::move(found));
    }
    body.set("frames", frames);
  }
  return from_value<SheetFile>(body);
}

std::vector<Error> missing_images(const Assets& assets, const SheetFile& sheet) {
  std::set<std::string_view> images{sheet.image.path.view()};
  for (const SheetFrame& frame : sheet.frames) {
    images.insert(frame.image.path.view());
  }
  images.erase("");
  std::vector<Error> errors;
  for (const std::string_view image : images) {
    if (const Result<> found = assets.check_texture(image); !found) {
      errors.push_back(found.error());
    }
  }
  return errors;
}

std::shared_ptr<const Sheet> load_sheet(const Assets& assets, std::string_view source) {
  return assets.derived<Sheet>(format_text("sheet {}", source), [&] {
    if (source.empty()) {
      return Sheet(SheetFile());
    }
    const std::size_t mark = source.rfind('#');
    const std::optional<std::uint64_t> number =
        mark != std::string_view::npos ? parse_unsigned(source.substr(mark + 1)) : std::nullopt;
    const std::string_view path = number ? source.substr(0, mark) : source;
    Result<SheetFile> file = read_sheet(assets, path, number);
    if (file) {
      return Sheet(*std::move(file));
    }
    assets.watch(path);
    const bool is_named = file.error().code == "missing_file";
    return Sheet({}, is_named ? file.error() : fail(file.error()).in_file(path).error());
  });
}

}  // namespace orrery
