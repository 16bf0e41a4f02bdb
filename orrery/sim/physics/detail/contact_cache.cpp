// Jolt shows the impulses of its contacts only in what it saves, so this reads that. The format is
// that of ManifoldCache::SaveState, in the version that simulation_state.cpp pins.

#include <orrery/sim/physics/detail/contact_cache.hpp>
#include <orrery/sim/physics/detail/recorder.hpp>

namespace orrery::physics {
namespace {

class WantedPairs final : public JPH::StateRecorderFilter {
 public:
  explicit WantedPairs(FunctionRef<bool(Slot, Slot)> wanted) : wanted_(wanted) {}
  [[nodiscard]] bool ShouldSaveContact(const JPH::BodyID& a, const JPH::BodyID& b) const override {
    return wanted_(a.GetIndex(), b.GetIndex());
  }

 private:
  FunctionRef<bool(Slot, Slot)> wanted_;
};

struct SavedPair {
  JPH::BodyID a;
  JPH::BodyID b;
  JPH::Float3 relative_position;
  JPH::Float3 relative_rotation;
  std::uint32_t manifolds;
};

struct SavedPoint {
  JPH::Float3 on_a;
  JPH::Float3 on_b;
  float impulse;
  float friction_impulses[2];
};

static_assert(sizeof(SavedPair) == 36 && sizeof(SavedPoint) == 36);

}  // namespace

std::vector<CachedContact> cached_contacts(const Space& space,
                                           FunctionRef<bool(Slot, Slot)> wanted) {
  Recorder saved;
  const WantedPairs filter(wanted);
  space.system().SaveState(saved, JPH::EStateRecorderState::Contacts, &filter);
  saved.unread = std::span(saved.written).subspan(sizeof(JPH::EStateRecorderState));

  std::vector<CachedContact> contacts;
  for (auto pairs = saved.read<std::uint32_t>(); pairs > 0; --pairs) {
    const auto pair = saved.read<SavedPair>();
    const JPH::Body& a = space.body(pair.a.GetIndex());
    const JPH::Body& b = space.body(pair.b.GetIndex());
    for (std::uint32_t manifold = 0; manifold < pair.manifolds; ++manifold) {
      saved.read<JPH::SubShapeIDPair>();
      const auto points = saved.read<std::uint16_t>();
      const JPH::Vec3 normal = b.GetRotation() * JPH::Vec3(saved.read<JPH::Float3>());
      for (std::uint16_t i = 0; i < points; ++i) {
        const auto point = saved.read<SavedPoint>();
        contacts.push_back({pair.a.GetIndex(), pair.b.GetIndex(),
                            from_jolt(a.GetCenterOfMassTransform() * JPH::Vec3(point.on_a)),
                            from_jolt(normal), point.impulse});
      }
    }
  }
  return contacts;
}

}  // namespace orrery::physics
