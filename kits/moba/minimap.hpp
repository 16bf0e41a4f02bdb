#pragma once

#include <orrery/world/reflect/describe.hpp>

namespace orrery::moba {

/// Paints the map into its widget, with -Z at the top. The view's world lacks what the fog hides.
struct Minimap {
  Vec2 half_extents{50, 50};
  Color ground{0.02F, 0.07F, 0.025F, 1};
  Color lanes{0.2F, 0.16F, 0.08F, 1};
};

/// Shows a piece of the landscape on each Minimap.
struct MinimapMark {
  Color color{0.006F, 0.03F, 0.012F, 1};
  float radius = 3;
  SharedArray<Vec3> points;
};

void describe(Describer<Minimap>& type);
void describe(Describer<MinimapMark>& type);

}  // namespace orrery::moba
