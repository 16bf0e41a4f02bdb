#include <orrery/sim/logic/language.hpp>
#include <orrery/sim/nav/detail/atlas.hpp>
#include <orrery/sim/nav/detail/move.hpp>
#include <orrery/sim/nav/queries.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/scene/transform.hpp>

namespace orrery::nav {
namespace {

constexpr std::string_view asker_doc = "An agent, whose surface and costs count.";

struct AskPath {
  std::optional<Vec3> from;
  Vec3 to;
  Entity entity;
  float within = 0;
  bool smooth = true;
};

struct AskSight {
  Vec3 from;
  Vec3 to;
  Entity entity;
};

struct AskFloor {
  Vec3 point;
  float reach = 10;
  Entity entity;
};

struct AskFlow {
  Vec3 to;
  SharedArray<Vec3> at;
  Entity entity;
};

struct AskBake {};

/// The parameters of the commands about one agent.
template <NavOrder Order>
struct GiveOrder {
  Entity entity;
  std::optional<Vec3> place;
  Entity target;
  float within = 0;
};

struct AskAgent {
  Entity entity;
};

void describe(Describer<AskPath>& type) {
  type.name("nav.path", "");
  type.field("from", &AskPath::from, "Without it, where `entity` is.").unit("m");
  type.field("to", &AskPath::to, "The goal.").unit("m").required();
  type.field("entity", &AskPath::entity, asker_doc);
  type.field("within", &AskPath::within, "How near counts as there.").unit("m").at_least(0);
  type.field("smooth", &AskPath::smooth, "False gives each cell of a grid's path.");
}

void describe(Describer<AskSight>& type) {
  type.name("nav.raycast", "");
  type.field("from", &AskSight::from, "Where to start.").unit("m").required();
  type.field("to", &AskSight::to, "Where to walk towards.").unit("m").required();
  type.field("entity", &AskSight::entity, asker_doc);
}

void describe(Describer<AskFloor>& type) {
  type.name("nav.nearest", "");
  type.field("point", &AskFloor::point, "Any place.").unit("m").required();
  type.field("reach", &AskFloor::reach, "How far to look.").unit("m").at_least(0);
  type.field("entity", &AskFloor::entity, asker_doc);
}

void describe(Describer<AskFlow>& type) {
  type.name("nav.flow", "");
  type.field("to", &AskFlow::to, "The goal.").unit("m").required();
  type.field("at", &AskFlow::at, "The places to read it at.").unit("m").required();
  type.field("entity", &AskFlow::entity, asker_doc);
}

void describe(Describer<AskBake>& type) {
  type.name("nav.bake", "");
}

void describe(Describer<AskAgent>& type) {
  type.name("nav.inspect", "");
  type.field("entity", &AskAgent::entity, "It has a NavAgent.").required();
}

template <NavOrder Order>
void describe(Describer<GiveOrder<Order>>& type) {
  using Own = GiveOrder<Order>;
  constexpr std::string_view names[] = {"nav.stop", "nav.go",     "nav.follow",
                                        "nav.flee", "nav.wander", "nav.drive"};
  type.name(names[std::to_underlying(Order)], "");
  type.field("entity", &Own::entity, "It has a NavAgent.").required();
  if constexpr (Order == NavOrder::go) {
    type.field("to", &Own::place, "The goal.").unit("m").required();
  } else if constexpr (Order == NavOrder::follow) {
    type.field("target", &Own::target, "Whom.").required();
  } else if constexpr (Order == NavOrder::flee) {
    type.field("target", &Own::target, "From whom.");
    type.field("from", &Own::place, "Or from where. Without either, from here.").unit("m");
    type.field("distance", &Own::within, "How far is safe. 0 is 10.").unit("m").at_least(0);
  } else if constexpr (Order == NavOrder::wander) {
    type.field("around", &Own::place, "Without it, where it is.").unit("m");
    type.field("radius", &Own::within, "How far from there. 0 is 10.").unit("m").at_least(0);
  } else if constexpr (Order == NavOrder::drive) {
    type.field("direction", &Own::place, "A length of 1 is full speed.").required();
  }
  if constexpr (Order == NavOrder::go || Order == NavOrder::follow) {
    type.field("within", &Own::within, "How near counts as there.").unit("m").at_least(0);
  }
}

Result<Value> give(World& world, NavOrder order, Entity entity, std::optional<Vec3> place,
                   Entity target, float within) {
  ORRERY_TRY(logic::need<NavAgent>(world, entity));
  if (target || order == NavOrder::follow) {
    ORRERY_TRY(logic::need<Transform>(world, target));
  }
  const bool needs_place = order != NavOrder::stop && !target;
  order_agent(world, entity, order,
              needs_place ? place.value_or(world_position(world, entity)) : Vec3(), target, within);
  return Value::object();
}

template <NavOrder Order>
Result<Value> give_order(World& world, const GiveOrder<Order>& asked) {
  return give(world, Order, asked.entity, asked.place, asked.target, asked.within);
}

NavAgent asker(const WorldView& world, Entity entity, float within = 0) {
  const auto* own = world.get<NavAgent>(entity);
  NavAgent who = own != nullptr ? *own : NavAgent();
  who.surface = own != nullptr ? who.surface : entity;
  who.within = within;
  return who;
}

Result<Value> answer_path(World& world, const AskPath& asked) {
  if (!asked.from && !asked.entity) {
    return fail("missing_field", "nav.path needs 'from' or 'entity'").hint("Say where it starts.");
  }
  ORRERY_TRY_ASSIGN(const NavPath path,
                    find_path(world, asked.from.value_or(world_position(world, asked.entity)),
                              asked.to, asker(world, asked.entity, asked.within), asked.smooth));
  return Value::object({{"reachable", path.reachable},
                        {"length", path.length},
                        {"cost", path.cost},
                        {"points", to_value(SharedArray<Vec3>(path.points))},
                        {"links", to_value(SharedArray<Entity>(path.links))}});
}

Result<Value> answer_sight(World& world, const AskSight& asked) {
  ORRERY_TRY_ASSIGN(const NavSight sight,
                    walk_straight(world, asked.from, asked.to, asker(world, asked.entity)));
  return Value::object({{"clear", sight.clear}, {"end", to_value(sight.end)}});
}

Result<Value> answer_floor(World& world, const AskFloor& asked) {
  ORRERY_TRY_ASSIGN(const auto floor,
                    nearest_floor(world, asked.point, asked.reach, asker(world, asked.entity)));
  return Value::object({{"found", floor.has_value()}, {"point", to_value(floor)}});
}

Result<Value> answer_flow(World& world, const AskFlow& asked) {
  NavAgent who = asker(world, asked.entity);
  who.flow = true;
  Value samples = Value::array();
  for (const Vec3 place : asked.at) {
    ORRERY_TRY_ASSIGN(const NavPath path, find_path(world, place, asked.to, who));
    const Vec3 way = path.points.size() > 1 ? normalize(path.points[1] - path.points[0]) : Vec3();
    samples.push(Value::object(
        {{"reachable", path.reachable}, {"direction", to_value(way)}, {"cost", path.cost}}));
  }
  return Value::object({{"samples", samples}});
}

Result<Value> answer_bake(World& world, const AskBake& /*asked*/) {
  ORRERY_TRY_ASSIGN(const auto surfaces, surfaces_of(world));
  Value rows = Value::array();
  for (const auto& [entity, surface] : surfaces) {
    std::size_t cells = 0;
    for (const Surface::Slot& slot : surface->slots) {
      cells += slot.tile != nullptr ? slot.tile->cells.size() : 0;
    }
    rows.push(Value::object(
        {{"entity", entity},
         {"cell_size", surface->cell_size},
         {"cells", cells},
         {"area", static_cast<float>(cells) * surface->cell_size * surface->cell_size},
         {"patches", surface->patches.size()},
         {"regions", surface->region_count},
         {"links", surface->links.size()},
         {"signature", surface->signature}}));
  }
  return Value::object({{"surfaces", rows}});
}

Result<Value> answer_agent(World& world, const AskAgent& asked) {
  ORRERY_TRY_ASSIGN(const auto surfaces, surfaces_of(world));
  ORRERY_TRY_ASSIGN(const NavAgent* agent, logic::need<NavAgent>(world, asked.entity));
  const NavProgress& progress = *world.get<NavProgress>(asked.entity);
  Vec3 at = world_position(world, asked.entity);
  const PlacedSurface* placed = choose_surface(surfaces, *agent, at);
  Value corners = Value::array();
  float left = 0;
  for (std::size_t next = progress.next; next < progress.path.size(); ++next) {
    const Vec3 corner = progress.path[next].point;
    left += length(corner - std::exchange(at, corner));
    corners.push(to_value(corner));
  }
  return Value::object({{"order", to_value(agent->order)},
                        {"status", to_value(nav_status(world, asked.entity))},
                        {"surface", placed != nullptr ? placed->entity : Entity()},
                        {"velocity", to_value(progress.velocity)},
                        {"corners", corners},
                        {"remaining", left},
                        {"plans", progress.plans}});
}

using logic::Context;
using logic::Datum;
using Given = std::span<const Datum>;

World* world_to_bake(Context& context) {
  World* world = context.stream_world != nullptr ? context.stream_world : context.live_world;
  context.lacked_world |= world == nullptr;
  return world;
}

std::optional<NavPath> path_between(Context& context, Given of) {
  World* world = world_to_bake(context);
  return world != nullptr ? std::optional(find_path(*world, of[0].vector, of[1].vector,
                                                    asker(*world, context.self))
                                              .value_or(NavPath()))
                          : std::nullopt;
}

std::optional<Vec3> floor_near(Context& context, Vec3 point, float reach) {
  World* world = world_to_bake(context);
  return world != nullptr ? nearest_floor(*world, point, reach, asker(*world, context.self))
                                .value_or(std::nullopt)
                          : std::nullopt;
}

void add_nav_functions(Registry& registry) {
  using logic::Reach;
  logic::add_functions(
      registry,
      {
          {"reachable(place, place) -> flag", Reach::world,
           "Whether `self` could walk from the first to the second.",
           [](Context& context, Given of) -> Datum {
             const auto path = path_between(context, of);
             return path ? Datum(path->reachable) : Datum();
           }},
          {"path_length(place, place) -> number", Reach::world,
           "How far that is, or nothing if there is no way.",
           [](Context& context, Given of) -> Datum {
             const auto path = path_between(context, of);
             return path && path->reachable ? Datum(double{path->length}) : Datum();
           }},
          {"walkable(place) -> flag", Reach::world, "Whether `self` could stand there.",
           [](Context& context, Given of) -> Datum {
             return floor_near(context, of[0].vector, 0).has_value();
           }},
          {"nearest_floor(place) -> vector", Reach::world,
           "The nearest place where `self` could stand.",
           [](Context& context, Given of) -> Datum {
             return floor_near(context, of[0].vector, endless);
           }},
          {"nav_status(entity) -> text", Reach::own,
           "Of an agent: idle, moving, arrived or unreachable.",
           [](Context& context, Given of) {
             return Datum::of(to_value(nav_status(context.world, of[0].entity)));
           }},
          {"arrived(entity) -> flag", Reach::own, "Whether an agent is where it was sent.",
           [](Context& context, Given of) -> Datum {
             return nav_status(context.world, of[0].entity) == NavStatus::arrived;
           }},
          {"speed(entity) -> number", Reach::own, "How fast an agent moved in the last tick.",
           [](Context& context, Given of) -> Datum {
             const auto* progress = context.world.get<NavProgress>(of[0].entity);
             return progress != nullptr ? Datum(double{length(progress->velocity)}) : Datum();
           }},
      });
}

}  // namespace

void register_nav_commands(Registry& registry) {
  add_nav_functions(registry);
  registry.add_command({"nav.path", Effect::reads, "Finds a path, or says that there is none.",
                        R"({"from": [-3, 0, 3], "to": [3, 0, -3]})"},
                       answer_path);
  registry.add_command({"nav.raycast", Effect::reads, "Says how far one can walk straight.",
                        R"({"from": [-3, 0, 3], "to": [3, 0, -3]})"},
                       answer_sight);
  registry.add_command({"nav.nearest", Effect::reads, "Finds the nearest place to stand.",
                        R"({"point": [0, 1, 0]})"},
                       answer_floor);
  registry.add_command({"nav.flow", Effect::reads,
                        "Reads a goal's flow field: which way to go from each place, at what cost.",
                        R"({"to": [3, 0, -3], "at": [[-3, 0, 3], [2, 0, 2]]})"},
                       answer_flow);
  registry.add_command(
      {"nav.bake", Effect::reads, "Bakes each NavMesh and NavGrid now, and measures them.", "{}"},
      answer_bake);
  registry.add_command({"nav.inspect", Effect::reads, "Returns an agent's status and path.",
                        R"({"entity": "Walker"})"},
                       answer_agent);
  registry.add_command(order_info("nav.go", "Sends an agent to a place.",
                                  R"({"entity": "Walker", "to": [3, 0, -3]})"),
                       give_order<NavOrder::go>);
  registry.add_command(order_info("nav.follow", "Has an agent keep up with an entity.",
                                  R"({"entity": "Walker", "target": "Crate", "within": 2})"),
                       give_order<NavOrder::follow>);
  registry.add_command(order_info("nav.flee", "Has an agent keep away from an entity or a place.",
                                  R"({"entity": "Walker", "target": "Crate", "distance": 5})"),
                       give_order<NavOrder::flee>);
  registry.add_command(order_info("nav.wander", "Has an agent walk from one place to the next.",
                                  R"({"entity": "Walker", "radius": 4})"),
                       give_order<NavOrder::wander>);
  registry.add_command(order_info("nav.drive", "Has an agent walk in a direction, along walls.",
                                  R"({"entity": "Walker", "direction": [1, 0, 0]})"),
                       give_order<NavOrder::drive>);
  registry.add_command(order_info("nav.stop", "Ends an agent's order.", R"({"entity": "Walker"})"),
                       give_order<NavOrder::stop>);
}

}  // namespace orrery::nav
