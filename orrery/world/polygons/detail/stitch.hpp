#pragma once

#include <orrery/world/polygons/detail/arrangement.hpp>

namespace orrery::polygons {

/// The fragments that bound a solid.
struct Shell {
  struct Piece {
    Fragment fragment;
    bool flipped = false;
  };

  std::vector<Piece> pieces;
  std::vector<bool> is_cut;  ///< For each face: whether some of it is left out, or flipped.
  std::vector<Index> parts;  ///< For each face: which of the meshes it came from.
};

/// Makes a closed mesh of them, with as few faces and vertices as it can. `source` is what the
/// arrangement was made of, and gives the UVs and normals.
Result<PolygonMesh> stitch(const PolygonMesh& source, const Arrangement& arrangement,
                           const Shell& shell);

}  // namespace orrery::polygons
