#pragma once

#include <orrery/sim/fog/fog.hpp>
#include <orrery/world/overlay/overlay.hpp>

namespace orrery::fog {

/// The one that counts, if there is any.
Entity fog_entity(const WorldView& world);
/// Those that the fog can hide, by rising handle.
std::vector<Entity> concealable(const WorldView& world);

/// Where each team's eyes are, and what is in their way, at one moment.
class Lookout {
 public:
  /// The world must have fog.
  explicit Lookout(const WorldView& world);

  /// The teams that have a Vision, by name.
  [[nodiscard]] std::span<const SharedString> teams() const { return teams_; }
  /// With its allies' eyes too.
  [[nodiscard]] bool sees(const SharedString& team, Entity entity) const;
  [[nodiscard]] bool sees(const SharedString& team, Vec3 place) const;
  [[nodiscard]] Overlay::Shroud shroud_for(const SharedString& team) const;

 private:
  struct Eye {
    Vec2 place;
    Vision vision;
  };

  /// A Cover, on the ground.
  struct Screen {
    Vec2 center;
    Vec2 across;  ///< Its own X, one metre long.
    Vec2 half_extents;
    float radius = 0;  ///< If it is a circle.
    float reach = 0;   ///< Of the circle around it.

    [[nodiscard]] bool blocks(Vec2 eye, Vec2 point) const;
  };

  [[nodiscard]] Vec2 on_ground(Vec3 point) const {
    return {point.x, fog_.flat ? point.y : point.z};
  }
  void light_around(const Eye& eye, Overlay::Shroud& shroud) const;

  const WorldView& world_;
  Entity fog_entity_;
  FogOfWar fog_;
  std::vector<SharedString> teams_;
  std::vector<std::vector<Eye>> eyes_;  ///< For each team, by rising X.
  float longest_range_ = 0;
  std::vector<Screen> screens_;
};

}  // namespace orrery::fog
