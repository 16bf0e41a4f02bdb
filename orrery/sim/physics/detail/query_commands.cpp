#include <orrery/sim/physics/detail/commands.hpp>
#include <orrery/sim/physics/queries.hpp>
#include <orrery/world/ecs/identity.hpp>

namespace orrery::physics {
namespace {

enum class Kind : std::uint8_t { ray, cast, overlap };

constexpr std::size_t max_batch = 100'000;

/// The parameters of one query. Each kind describes only those that it has.
template <class Vector, Kind Of>
struct Ask {
  std::conditional_t<is_flat<Vector>, Collider2D, Collider> collider;
  Vector position;
  Vector direction;
  float distance = Of == Kind::overlap ? 0 : 1000;
  LayerMask mask;
  SharedArray<Entity> ignore;
  bool triggers = false;
  std::uint32_t limit = Of == Kind::overlap ? 100 : 1;

  [[nodiscard]] PhysicsQuery query() const {
    PhysicsQuery made = {.position = in_3d(position),
                         .direction = in_3d(direction),
                         .distance = distance,
                         .filter = {mask, ignore, triggers, is_flat<Vector>, limit}};
    if constexpr (Of != Kind::ray && is_flat<Vector>) {
      made.shape_2d = collider;
    } else if constexpr (Of != Kind::ray) {
      made.shape = collider;
    }
    return made;
  }
};

template <class Vector, Kind Of>
void describe(Describer<Ask<Vector, Of>>& type) {
  using T = Ask<Vector, Of>;
  constexpr std::string_view verbs[] = {"raycast", "shape_cast", "overlap"};
  type.name(format_text("physics{}.{}", is_flat<Vector> ? "2d" : "", verbs[std::to_underlying(Of)]),
            "");
  if (Of != Kind::ray) {
    type.field("collider", &T::collider, "The shape, as the component has it.").required();
  }
  type.field(Of == Kind::overlap ? "position" : "origin", &T::position, "In world space.")
      .unit("m")
      .range(-world_edge, world_edge)
      .required();
  if (Of != Kind::overlap) {
    type.field("direction", &T::direction, "Of any length but 0.").range(-1e9, 1e9).required();
    type.field("distance", &T::distance, "How far it goes.").unit("m").above(0).at_most(world_edge);
  }
  type.field("mask", &T::mask,
             R"(The layers to look in. Empty means all; "!name" leaves one out.)");
  type.field("ignore", &T::ignore, "Entities to pass through.");
  type.field("triggers", &T::triggers, "Whether triggers are hit too.");
  type.field("limit", &T::limit, "The most hits to return, the nearest or deepest first.")
      .at_least(1);
}

template <class Vector>
Value hits_value(const World& world, std::span<const PhysicsHit> hits) {
  Value list = Value::array();
  for (const PhysicsHit& hit : hits) {
    const auto* identity = world.get<Identity>(hit.entity);
    list.push(Value::object({{"entity", hit.entity},
                             {"name", identity != nullptr ? identity->name : SharedString()},
                             {"point", vector_value<Vector>(hit.point)},
                             {"normal", vector_value<Vector>(hit.normal)},
                             {"distance", hit.distance}}));
  }
  return list;
}

template <class Vector, Kind Of>
Result<Value> ask(World& world, const Ask<Vector, Of>& parameters) {
  PhysicsQuery query = parameters.query();
  // One more than is wanted shows whether the list was cut.
  query.filter.limit += query.filter.limit < UINT32_MAX ? 1 : 0;
  ORRERY_TRY_ASSIGN(const std::vector<PhysicsHit> hits, query_physics(world, query));
  const auto wanted = std::span(hits).first(std::min<std::size_t>(hits.size(), parameters.limit));
  return Value::object(
      {{"hits", hits_value<Vector>(world, wanted)}, {"more", hits.size() > wanted.size()}});
}

template <class Vector>
struct Batch {
  SharedArray<Ask<Vector, Kind::ray>> raycasts;
  SharedArray<Ask<Vector, Kind::cast>> shape_casts;
  SharedArray<Ask<Vector, Kind::overlap>> overlaps;
};

template <class Vector>
void describe(Describer<Batch<Vector>>& type) {
  type.name(is_flat<Vector> ? "physics2d.batch" : "physics.batch", "");
  type.field("raycasts", &Batch<Vector>::raycasts, "The parameters of each raycast.");
  type.field("shape_casts", &Batch<Vector>::shape_casts, "Those of each shape_cast.");
  type.field("overlaps", &Batch<Vector>::overlaps, "Those of each overlap.");
}

template <class Vector>
Result<Value> ask_all(World& world, const Batch<Vector>& batch) {
  if (batch.raycasts.size() + batch.shape_casts.size() + batch.overlaps.size() > max_batch) {
    return fail("too_large", "a batch has more than {} queries", max_batch).hint("Split it.");
  }
  Value reply = Value::object();
  const auto answer = [&](std::string_view name, const auto& asks) -> Result<> {
    std::vector<PhysicsQuery> queries;
    for (const auto& one : asks) {
      queries.push_back(one.query());
    }
    const auto results = query_physics(world, queries);
    if (!results) {
      return fail(results.error()).within(name);
    }
    Value lists = Value::array();
    for (const std::vector<PhysicsHit>& hits : *results) {
      lists.push(hits_value<Vector>(world, hits));
    }
    reply.set(name, lists);
    return {};
  };
  ORRERY_TRY(answer("raycasts", batch.raycasts));
  ORRERY_TRY(answer("shape_casts", batch.shape_casts));
  ORRERY_TRY(answer("overlaps", batch.overlaps));
  return reply;
}

}  // namespace

void register_query_commands(Registry& registry) {
  constexpr std::string_view ray = "Finds what a ray hits. It ignores what it starts inside.";
  constexpr std::string_view cast = "Finds what a shape hits as it moves in a line.";
  constexpr std::string_view overlap =
      "Finds what a shape overlaps. Each hit's distance is minus its depth.";
  constexpr std::string_view batch =
      "Answers many queries on all threads, with a list of hits for each.";
  const auto add = [&](std::string_view name, std::string_view doc, std::string_view example,
                       auto handler) {
    registry.add_command({name, Effect::reads, doc, example}, handler);
  };
  add("physics.raycast", ray, R"({"origin": [0, 20, 0], "direction": [0, -1, 0]})",
      ask<Vec3, Kind::ray>);
  add("physics.shape_cast", cast,
      R"({"collider": {"shape": "sphere"}, "origin": [0, 20, 0], "direction": [0, -1, 0]})",
      ask<Vec3, Kind::cast>);
  add("physics.overlap", overlap,
      R"({"collider": {"shape": "sphere", "radius": 3}, "position": [0, 1, 0]})",
      ask<Vec3, Kind::overlap>);
  add("physics.batch", batch, R"({"raycasts": [{"origin": [0, 20, 0], "direction": [0, -1, 0]}]})",
      ask_all<Vec3>);
  add("physics2d.raycast", ray, R"({"origin": [0, 20], "direction": [0, -1]})",
      ask<Vec2, Kind::ray>);
  add("physics2d.shape_cast", cast,
      R"({"collider": {"shape": "circle"}, "origin": [0, 20], "direction": [0, -1]})",
      ask<Vec2, Kind::cast>);
  add("physics2d.overlap", overlap, R"({"collider": {"size": [4, 2]}, "position": [0, 1]})",
      ask<Vec2, Kind::overlap>);
  add("physics2d.batch", batch, R"({"raycasts": [{"origin": [0, 20], "direction": [0, -1]}]})",
      ask_all<Vec2>);
}

}  // namespace orrery::physics
