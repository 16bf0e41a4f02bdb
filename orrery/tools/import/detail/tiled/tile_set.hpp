#pragma once

#include <orrery/tools/import/detail/sources.hpp>
#include <orrery/tools/import/detail/tiled/document.hpp>
#include <orrery/world/sprites/sheet.hpp>

namespace orrery::tiled {

/// One of Tiled's files, whose paths count from its own folder.
struct Origin {
  detail::Sources& sources;
  std::string path;

  /// In the project.
  [[nodiscard]] std::string resolve(std::string_view relative) const;
  /// The "image" of `holder`, in the project. One that is not there is warned of.
  [[nodiscard]] std::string image(const Value& holder) const;
  /// The custom properties of `holder`, by name, over those of `base`.
  Value properties(Members& members, const Value& holder, Value base = Value::object()) const;
};

struct TileSet {
  SheetFile sheet;
  Vec2 anchor{0, 1};  ///< Of its objects, from their top left.
};

Result<TileSet> read_tile_set(const Origin& origin, const Value& set);

/// A polygon's or a line's points, from its object's position.
std::vector<Vec2> points_of(Members& members, const Value& object);

}  // namespace orrery::tiled
