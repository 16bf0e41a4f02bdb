#include <orrery/sim/animation/detail/parts.hpp>
#include <orrery/sim/physics/queries.hpp>
#include <orrery/world/pose/names.hpp>
#include <orrery/world/scene/hierarchy.hpp>

namespace orrery::animation {
namespace {

/// Steeper ground is a wall, which no foot stands on.
constexpr float least_upness = 0.4F;

}  // namespace

Result<> feel_ground(World& world, Entity entity, const pose::Repertoire& repertoire, float step,
                     pose::Pose& scratch) {
  const FootPlacement placement = *world.get<FootPlacement>(entity);
  const AnimatorProgress progress = *world.get<AnimatorProgress>(entity);
  scratch.sample({repertoire, *world.get<Animator>(entity), progress});
  scratch.place(*repertoire.model);
  const Affine place = world_matrix(world, entity);

  PhysicsQuery ray{.direction = {0, -1, 0}, .distance = 2 * placement.reach};
  bool airborne = false;
  for (const Entity own : {entity, parent_of(world, entity)}) {
    const auto* character = world.get<Character>(own);
    if (own == entity || character != nullptr || world.has<RigidBody>(own)) {
      ray.filter.ignore.edit().push_back(own);
    }
    if (character != nullptr) {
      airborne = !character->grounded;
      ray.filter.mask = character->mask;
    }
  }
  std::vector<FootContact> contacts(std::from_range, progress.feet);
  contacts.resize(placement.feet.size());
  const float part = placement.smoothing > 0 ? step / (step + placement.smoothing) : 1;
  for (std::size_t foot = 0; foot < contacts.size(); ++foot) {
    const auto joint = pose::number_named(repertoire.model->nodes, placement.feet[foot].view());
    FootContact ground;
    ray.position = joint ? place.point(scratch.places[*joint].origin) : Vec3();
    ray.position.y = place.origin.y + placement.reach;
    if (joint && !airborne && is_finite(ray.position)) {
      ORRERY_TRY_ASSIGN(const std::vector<PhysicsHit> hits, query_physics(world, ray));
      if (!hits.empty() && hits[0].normal.y >= least_upness) {
        ground = {hits[0].point.y - place.origin.y, hits[0].normal};
      }
    }
    // It ends exactly there, so that one who stands still stops writing.
    FootContact& contact = contacts[foot];
    const bool arrived = math::abs(contact.height - ground.height) < 1e-4F &&
                         length(contact.normal - ground.normal) < 1e-3F;
    contact = arrived
                  ? ground
                  : FootContact{lerp(contact.height, ground.height, part),
                                normalize(lerp(contact.normal, ground.normal, part), {0, 1, 0})};
  }
  if (!std::ranges::equal(contacts, progress.feet)) {
    world.edit<AnimatorProgress>(entity)->feet = std::move(contacts);
  }
  return {};
}

}  // namespace orrery::animation
