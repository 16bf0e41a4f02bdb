#pragma once

#include <orrery/world/polygons/detail/measure.hpp>
#include <orrery/world/polygons/edits.hpp>

namespace orrery::polygons {

/// Holds an edit to adding no fault of a kind that the mesh was free of.
class Guard {
 public:
  enum class Crossings : std::uint8_t { allowed, refused, mended };

  /// Unmarks every face. `hint` is for a refusal.
  Guard(PolygonMesh& mesh, Crossings crossings, std::string hint);

  /// Drops the vertices that are left over, and gives the marked faces.
  Result<Selection> finish();
  /// Likewise, but gives these vertices or edges by their new numbers.
  Result<Selection> finish(const Selection& selection);

  /// For what only the edit can tell.
  [[nodiscard]] Failure refuse(std::string_view what, Vec3 place) const;

 private:
  Result<> check();

  PolygonMesh& mesh_;
  Crossings crossings_;
  std::string hint_;
  std::size_t degenerate_;
};

}  // namespace orrery::polygons
