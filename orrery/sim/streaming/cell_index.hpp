#pragma once

#include <orrery/world/reflect/describe.hpp>

// A .cells file: a grid, and the scene that fills each of its cells. cell_index.cpp documents each
// field.

namespace orrery {

class Assets;
struct FileKind;

enum class CellPlane : std::uint8_t { xz, xy };

/// Cell (0, 0) reaches from the origin to the grid's size along both axes of its plane.
struct CellPlace {
  std::int32_t column = 0;
  std::int32_t row = 0;

  auto operator<=>(const CellPlace&) const = default;
};

/// Its files are named by plain strings, so that an index loads though one of them is missing.
struct CellEntry {
  std::int32_t column = 0;
  std::int32_t row = 0;
  SharedString scene;
  SharedString proxy;
  SharedString baked;

  [[nodiscard]] CellPlace place() const { return {column, row}; }
};

struct CellIndex {
  float size = 128;
  CellPlane plane = CellPlane::xz;
  SharedArray<CellEntry> cells;

  /// A point of the world, on the grid's plane.
  [[nodiscard]] Vec2 flatten(Vec3 point) const {
    return {point.x, plane == CellPlane::xz ? point.z : point.y};
  }
  /// Nothing for a point that is not finite.
  [[nodiscard]] std::optional<CellPlace> place_of(Vec3 point) const;
  /// Its corner with the lowest coordinates.
  [[nodiscard]] Vec3 corner_of(CellPlace place) const;
  /// On the plane, to the nearest point of the cell.
  [[nodiscard]] float distance_to(CellPlace place, Vec3 point) const;
  /// Null for a cell that has no file.
  [[nodiscard]] const CellEntry* find(CellPlace place) const;
};

void describe(Describer<CellPlane>& type);
void describe(Describer<CellEntry>& type);
void describe(Describer<CellIndex>& type);

/// "3,-2"
std::string to_string(CellPlace place);

/// It refuses an index that names a missing file, which is what `orrery check` reports.
const FileKind& cell_index_kind();
/// For play, which goes on without such a file.
Result<std::shared_ptr<const CellIndex>> load_cell_index(const Assets& assets,
                                                         std::string_view path);

}  // namespace orrery
