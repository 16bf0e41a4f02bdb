#include <orrery/base/core/assert.hpp>
#include <orrery/sim/streaming/cell_index.hpp>
#include <orrery/world/assets/builtin.hpp>
#include <orrery/world/scene/data_file.hpp>

#include <cmath>

namespace orrery {
namespace {

constexpr float furthest_cell = 1'000'000;

Result<> check_places(const CellIndex& index) {
  std::vector<CellPlace> places;
  for (const CellEntry& cell : index.cells) {
    places.push_back(cell.place());
  }
  std::ranges::sort(places);
  if (const auto twice = std::ranges::adjacent_find(places); twice != places.end()) {
    return fail("duplicate_cell", "cell {} is listed twice", to_string(*twice))
        .hint("Give each cell one scene.");
  }
  return {};
}

Result<> check_cell_files(const Assets& assets, const void* body) {
  for (const CellEntry& cell : static_cast<const CellIndex*>(body)->cells) {
    const std::string_view proxy = cell.proxy.view();
    for (const std::string_view path : {cell.scene.view(), proxy.substr(0, proxy.rfind('#'))}) {
      if (path.empty() || path.starts_with(builtin_prefix)) {
        continue;
      }
      if (const Result<std::string> found = assets.folder().locate(path); !found) {
        return fail(found.error()).within(format_text("cell {}", to_string(cell.place())));
      }
    }
  }
  return {};
}

}  // namespace

std::optional<CellPlace> CellIndex::place_of(Vec3 point) const {
  if (!is_finite(point)) {
    return std::nullopt;
  }
  const auto along = [&](float metres) {
    return static_cast<std::int32_t>(
        std::clamp(std::floor(metres / size), -furthest_cell, furthest_cell));
  };
  return CellPlace{along(point.x), along(flatten(point).y)};
}

Vec3 CellIndex::corner_of(CellPlace place) const {
  const float across = static_cast<float>(place.column) * size;
  const float along = static_cast<float>(place.row) * size;
  return plane == CellPlane::xz ? Vec3{across, 0, along} : Vec3{across, along, 0};
}

float CellIndex::distance_to(CellPlace place, Vec3 point) const {
  const Vec2 from = flatten(point) - flatten(corner_of(place));
  const auto outside = [&](float at) { return std::max({-at, at - size, 0.0F}); };
  return length(Vec2{outside(from.x), outside(from.y)});
}

const CellEntry* CellIndex::find(CellPlace place) const {
  const auto* found = std::ranges::find(cells, place, &CellEntry::place);
  return found != cells.end() ? found : nullptr;
}

void describe(Describer<CellPlane>& type) {
  type.name("CellPlane", "The axes along which cells lie.");
  type.values({"xz", "xy"});
}

void describe(Describer<CellEntry>& type) {
  type.name("CellEntry", "One cell of a grid.");
  type.field("column", &CellEntry::column, "Along X. 0 starts at the origin.")
      .range(-furthest_cell, furthest_cell);
  type.field("row", &CellEntry::row, "Along the plane's other axis.")
      .range(-furthest_cell, furthest_cell);
  type.field("scene", &CellEntry::scene, "Its entities, with their places in the world.")
      .required();
  type.field("proxy", &CellEntry::proxy,
             "A mesh that stands at its corner while it is not loaded.");
  type.field("baked", &CellEntry::baked, "A hash of what cells.bake made that from.");
}

void describe(Describer<CellIndex>& type) {
  type.name("Cells", "A world in squares, each a scene that a CellGrid loads when it is needed.");
  type.field("size", &CellIndex::size, "Of a cell's side.").unit("m").range(1, 100'000);
  type.field("plane", &CellIndex::plane, "xz is the ground. xy is for 2D.");
  type.field("cells", &CellIndex::cells, "Those that have anything in them.");
  type.check<check_places>();
}

std::string to_string(CellPlace place) {
  return format_text("{},{}", place.column, place.row);
}

const FileKind& cell_index_kind() {
  static const FileKind kind{"cells", 1, &type_of<CellIndex>(), check_cell_files};
  return kind;
}

Result<std::shared_ptr<const CellIndex>> load_cell_index(const Assets& assets,
                                                         std::string_view path) {
  FileKind lenient = cell_index_kind();
  lenient.check = nullptr;
  return load_data_file<CellIndex>(assets, lenient, path);
}

}  // namespace orrery
