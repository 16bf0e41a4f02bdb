#pragma once

#include <orrery/sim/physics/detail/body_record.hpp>
#include <orrery/sim/physics/detail/jolt.hpp>

#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayer.h>
#include <Jolt/Physics/Collision/ObjectLayer.h>

namespace orrery::physics {

/// Jolt's object layers. Only a moving body collides, with fixed and moving ones.
namespace layer {
inline constexpr JPH::ObjectLayer fixed = 0;
inline constexpr JPH::ObjectLayer moving = 1;
inline constexpr JPH::ObjectLayer trigger = 2;
inline constexpr JPH::ObjectLayer ghost = 3;  ///< It has no Collider, or is parked.
}  // namespace layer

inline JPH::ObjectLayer layer_of(const BodyRecord& record) {
  if (!record.is_solid()) {
    return record.is_trigger() ? layer::trigger : layer::ghost;
  }
  return record.motion() == Motion::fixed ? layer::fixed : layer::moving;
}

/// The broad phase has a tree for each layer, but ghosts share that of the moving bodies.
inline JPH::BroadPhaseLayer tree_of(JPH::ObjectLayer of) {
  return JPH::BroadPhaseLayer(static_cast<std::uint8_t>(of == layer::ghost ? layer::moving : of));
}

inline bool layers_collide(JPH::ObjectLayer a, JPH::ObjectLayer b) {
  return std::max(a, b) == layer::moving;
}

/// The same rules, as Jolt asks for them.
class Layers final : public JPH::BroadPhaseLayerInterface,
                     public JPH::ObjectVsBroadPhaseLayerFilter,
                     public JPH::ObjectLayerPairFilter {
 public:
  [[nodiscard]] JPH::uint GetNumBroadPhaseLayers() const override { return 3; }
  [[nodiscard]] JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer of) const override {
    return tree_of(of);
  }
  [[nodiscard]] bool ShouldCollide(JPH::ObjectLayer a, JPH::BroadPhaseLayer tree) const override {
    return layers_collide(a, tree.GetValue());
  }
  [[nodiscard]] bool ShouldCollide(JPH::ObjectLayer a, JPH::ObjectLayer b) const override {
    return layers_collide(a, b);
  }
};

}  // namespace orrery::physics
