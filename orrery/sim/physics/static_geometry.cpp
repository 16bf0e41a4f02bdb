#include <orrery/sim/physics/detail/edits.hpp>
#include <orrery/sim/physics/detail/layer_names.hpp>
#include <orrery/sim/physics/detail/shape_library.hpp>
#include <orrery/sim/physics/detail/subsystem.hpp>
#include <orrery/sim/physics/static_geometry.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/reflect/compare.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <orrery/world/terrain/terrain.hpp>

#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/TransformedShape.h>

namespace orrery {
namespace {

using namespace physics;

/// One query for each component that gives a body its shape.
std::vector<QueryBase> shaped_entities(const WorldView& world, const StaticFilter& filter) {
  std::vector<QueryBase> queries;
  for (const Type* shape : filter.flat ? std::vector{&type_of<Collider2D>()}
                                       : std::vector{&type_of<Collider>(), &type_of<Terrain>()}) {
    std::vector<Term> terms{{shape, Term::Kind::with},
                            {&type_of<WorldTransform>(), Term::Kind::with}};
    for (const Type* type : filter.unless) {
      terms.push_back({type, Term::Kind::without});
    }
    // A registry need not have terrains.
    if (world.schema().component(shape->name)) {
      queries.push_back(*QueryBase::make(world, std::move(terms)));
    }
  }
  return queries;
}

template <class Body>
bool has_moving(const WorldView& world, Entity entity) {
  const auto* body = world.get<Body>(entity);
  return body != nullptr && body->motion != Motion::fixed;
}

bool stands_still(const WorldView& world, Entity entity, const StaticFilter& filter) {
  for (; entity; entity = parent_of(world, entity)) {
    if (has_moving<RigidBody>(world, entity) || has_moving<RigidBody2D>(world, entity) ||
        world.has<Character>(entity) || world.has<Character2D>(entity) ||
        std::ranges::any_of(
            filter.unless, [&](const Type* type) { return world.get(entity, *type) != nullptr; })) {
      return false;
    }
  }
  return true;
}

Result<> visit_static_parts(World& world, const StaticFilter& filter,
                            FunctionRef<Result<>(const BodyParts&, const Collider&)> visit) {
  ShapeLibrary& shapes = PhysicsSubsystem::of(world).shapes();
  for (const QueryBase& query : shaped_entities(world, filter)) {
    for (const Entity entity : query.entities()) {
      if (!stands_still(world, entity, filter)) {
        continue;
      }
      // As a child of its own world matrix, so that no Transform has a say.
      const Transform still;
      BodyParts parts{.entity = entity,
                      .local = &still,
                      .parent = entity,
                      .frame = &world.get<WorldTransform>(entity)->matrix,
                      .collider = world.get<Collider>(entity),
                      .collider_2d = world.get<Collider2D>(entity),
                      .terrain = world.get<Terrain>(entity)};
      const Collider collider = parts.record().collider;
      if (parts.terrain != nullptr) {
        parts.source_hash = heights_hash(world.services(), *parts.terrain);
      } else if (!collider.source.path.empty()) {
        parts.source_hash = shapes.source_hash(world.services(), collider.source.path.view());
      }
      if (!collider.trigger && accepts(filter.mask, collider.layer)) {
        ORRERY_TRY(visit(parts, collider));
      }
    }
  }
  return {};
}

void visit_leaf(const JPH::TransformedShape& leaf, const JPH::AABox& box, TriangleVisitor visit) {
  constexpr int batch = 256;
  const bool convex = leaf.mShape->GetType() == JPH::EShapeType::Convex;
  std::vector<JPH::Float3> taken(std::size_t{3} * batch);
  std::vector<Vec3> corners;
  JPH::Shape::GetTrianglesContext context;
  leaf.GetTrianglesStart(context, box, JPH::Vec3::sZero());
  while (const int count = leaf.GetTrianglesNext(context, batch, taken.data())) {
    for (const JPH::Float3 corner : std::span(taken).first(std::size_t{3} * count)) {
      corners.push_back({corner.x, corner.y, corner.z});
    }
    if (!convex) {
      visit(corners, false);
      corners.clear();
    }
  }
  if (convex) {
    visit(corners, true);
  }
}

/// Physics gives a chain a wall for each side, which would not say which side is solid.
void visit_chain(const BodyParts& parts, const Collider& collider, TriangleVisitor visit) {
  const Affine map =
      *parts.frame * Affine::from_parts(collider.offset, collider.rotation, {1, 1, 1});
  const SharedArray<Vec2>& points = parts.collider_2d->points;
  const float depth = map.x.x * map.y.y < map.x.y * map.y.x ? -1 : 1;
  for (std::size_t at = 1; at < points.size(); ++at) {
    const Vec3 to = map.point({points[at].x, points[at].y, 0});
    visit(
        std::array{map.point({points[at - 1].x, points[at - 1].y, 0}), to, to + Vec3{0, 0, depth}},
        false);
  }
}

}  // namespace

std::uint64_t static_stamp(World& world, const StaticFilter& filter) {
  std::uint64_t stamp = 0;
  const auto note_chunk = [&](const Chunk& chunk) {
    const auto bodies = chunk.read<RigidBody>();
    const auto flat_bodies = chunk.read<RigidBody2D>();
    // Pages of moving bodies are written in each tick.
    if ((!bodies.empty() && !std::ranges::contains(bodies, Motion::fixed, &RigidBody::motion)) ||
        (!flat_bodies.empty() &&
         !std::ranges::contains(flat_bodies, Motion::fixed, &RigidBody2D::motion))) {
      return;
    }
    for (const std::uint64_t part :
         {chunk.key(), chunk.entities_stamp(), chunk.stamp<WorldTransform>(),
          chunk.stamp<Collider>(), chunk.stamp<Collider2D>(), chunk.stamp<Terrain>(),
          chunk.stamp<RigidBody>(), chunk.stamp<RigidBody2D>()}) {
      stamp = hash_combine(stamp, part);
    }
    // What is above an entity changes with no write to its pages.
    Entity last;
    for (const Hierarchy& links : chunk.read<Hierarchy>()) {
      if (std::exchange(last, links.parent) != links.parent) {
        stamp = hash_combine(stamp, stands_still(world, last, filter) ? 0 : last.bits());
      }
    }
    stamp = hash_combine(stamp, chunk.stamp<Hierarchy>());
  };
  for (const QueryBase& query : shaped_entities(world, filter)) {
    query.each_chunk(note_chunk);
  }
  world.renew_stamp();
  return stamp;
}

std::uint64_t static_hash(World& world, const StaticFilter& filter) {
  std::uint64_t sum = 0;
  std::ignore =
      visit_static_parts(world, filter, [&](const BodyParts& parts, const Collider& collider) {
        std::uint64_t hash = hash_combine(hash_objects(type_of<Collider>(), &collider, 1),
                                          hash_objects(type_of<Affine>(), parts.frame, 1));
        if (parts.collider_2d != nullptr) {
          hash = hash_combine(hash, hash_objects(type_of<Collider2D>(), parts.collider_2d, 1));
        }
        sum += hash_combine(hash, parts.source_hash);
        return Result<>();
      });
  return sum;
}

Result<> visit_static_triangles(World& world, const StaticFilter& filter, const Bounds& within,
                                TriangleVisitor visit) {
  ShapeLibrary& shapes = PhysicsSubsystem::of(world).shapes();
  const JPH::AABox box(to_jolt(within.low), to_jolt(within.high));
  return visit_static_parts(
      world, filter, [&](const BodyParts& parts, const Collider& collider) -> Result<> {
        if (filter.flat && parts.collider_2d->shape == ColliderShape2D::chain) {
          visit_chain(parts, collider, visit);
          return {};
        }
        ORRERY_TRY_ASSIGN(const BodyRecord record, checked_record(world, parts, nullptr));
        const Result<ShapeRef> shape = shapes.shape(world, record);
        if (!shape) {
          return fail(shape.error()).within(entity_label(world, parts.entity));
        }
        const Pose pose = record.pose();
        const JPH::Quat rotation = to_jolt(pose.rotation);
        const JPH::TransformedShape whole(
            to_jolt(pose.position) + rotation * (*shape)->GetCenterOfMass(), rotation, *shape,
            JPH::BodyID());
        JPH::AllHitCollisionCollector<JPH::TransformedShapeCollector> leaves;
        whole.CollectTransformedShapes(box, leaves);
        for (const JPH::TransformedShape& leaf : leaves.mHits) {
          visit_leaf(leaf, box, visit);
        }
        return {};
      });
}

}  // namespace orrery
