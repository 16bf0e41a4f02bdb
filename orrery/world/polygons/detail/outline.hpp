#pragma once

#include <orrery/world/polygons/detail/measure.hpp>

#include <functional>

namespace orrery::polygons {

/// A region of a plane: what is to the left of some edges, of which as many enter each point as
/// leave it. It may be in several pieces, have holes, and touch itself at points.
struct Outline {
  std::vector<Flat> points;
  std::vector<Edge> edges;
  /// The sign of turn_of, where `points` are only near to the true ones.
  std::function<int(Index, Index, Index)> exact_turn;
};

/// Appends triangles, as plump as they can be, whose sides add up to the edges. If edges cross,
/// some of the triangles overlap, and it is false.
bool triangulate(const Outline& outline, std::vector<Triangle>& triangles);

struct Patch {
  std::vector<Index> loop;
  std::vector<Triangle> triangles;
};

/// The region as a few polygons that have no holes, and no point twice.
std::vector<Patch> patches_of(const Outline& outline);

/// Follows edges into loops that have no vertex twice. Those that lead nowhere are left out.
std::vector<std::vector<Index>> loops_of(std::vector<Edge> edges);

}  // namespace orrery::polygons
