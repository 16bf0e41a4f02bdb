#include <orrery/sim/nav/agent.hpp>
#include <orrery/world/ecs/world.hpp>

#include <bit>

namespace orrery {

void describe(Describer<NavOrder>& type) {
  type.name("NavOrder", "What an agent is to do.");
  type.values({"stop", "go", "follow", "flee", "wander", "drive"});
}

void describe(Describer<NavStatus>& type) {
  type.name("NavStatus", "How an agent is getting on with its order.");
  type.values({"idle", "moving", "arrived", "unreachable"});
}

void describe(Describer<NavAgent>& type) {
  type.name("NavAgent", "Finds its own way, and keeps clear of other agents.");
  type.field("order", &NavAgent::order, "What it is to do.");
  type.field("destination", &NavAgent::destination,
             "Where to. For `drive` a direction, and for `wander` the centre.")
      .unit("m");
  type.field("target", &NavAgent::target, "Whom to follow, or flee from.");
  type.field("within", &NavAgent::within, "How near counts as there; how far to flee or wander.")
      .unit("m")
      .at_least(0);
  type.field("speed", &NavAgent::speed, "Its top speed.").unit("m/s").range(0, 1000);
  type.field("radius", &NavAgent::radius, "How much room it takes.").unit("m").range(0.01, 50);
  type.field("halted", &NavAgent::halted, "It stands still, and keeps its order.");
  type.field("avoid", &NavAgent::avoid, "Without it, it and other agents pass through each other.");
  type.field("holds_ground", &NavAgent::holds_ground, "No other agent pushes it.");
  type.field("flow", &NavAgent::flow, "It shares one search with all who have its destination.");
  type.field("acceleration", &NavAgent::acceleration, "0 is at once.").unit("m/s²").at_least(0);
  type.field("turn_speed", &NavAgent::turn_speed, "Towards where it goes. At 0 it never turns.")
      .unit("rad/s")
      .at_least(0);
  type.field("surface", &NavAgent::surface, "A NavMesh or a NavGrid. Else the smallest that fits.");
  type.field("costs", &NavAgent::costs, "Its own, in place of those of the areas.");
}

void describe(Describer<NavCost>& type) {
  type.name("NavCost", "What an area costs one agent.");
  type.field("area", &NavCost::area, "A NavArea's name.").required();
  type.field("cost", &NavCost::cost, "Of a metre. No path enters it at 0.").range(0, 1000);
}

void describe(Describer<NavCorner>& type) {
  type.name("NavCorner", "Where a path turns.");
  type.field("point", &NavCorner::point, "In the world.").unit("m");
  type.field("link", &NavCorner::link, "The NavLink that leads here, if one does.");
}

void describe(Describer<NavProgress>& type) {
  type.name("NavProgress", "How far a NavAgent has got.");
  type.field("status", &NavProgress::status, "As of the last tick.");
  type.field("complete", &NavProgress::complete, "Whether the path ends at the goal.");
  type.field("going", &NavProgress::going, "Whether any of the path is left.");
  type.field("scraped", &NavProgress::scraped, "It has met a wall, and must look at its path.");
  type.field("jumping", &NavProgress::jumping, "Whether it is on a link of that kind.");
  type.field("next", &NavProgress::next, "The corner that it is making for.");
  type.field("path", &NavProgress::path, "Its corners.");
  type.field("velocity", &NavProgress::velocity, "In the last tick.").unit("m/s");
  type.field("goal", &NavProgress::goal, "What the path was planned for.").unit("m");
  type.field("order", &NavProgress::order, "A hash of the order that this is about.");
  type.field("surface", &NavProgress::surface, "A hash of the floors when it last looked.");
  type.field("patch", &NavProgress::patch, "The part of them that it stands on.");
  type.field("plans", &NavProgress::plans, "How often it has looked for a way.");
  type.field("side", &NavProgress::side, "Which way it is going round others: -1, 0 or 1.");
  type.field("stuck", &NavProgress::stuck, "How long it has made no headway.").unit("s");
  type.field("tail", &NavProgress::tail, "The path's length after the next corner.").unit("m");
  type.field("least", &NavProgress::least, "The least that has been left of it.").unit("m");
  type.field("stalled", &NavProgress::stalled,
             "How far it could have walked since then. Below 0, it squeezes past others.")
      .unit("m");
  type.field("crossed", &NavProgress::crossed, "How much of a link is behind it, or -1.");
}

void describe(Describer<NavArrived>& type) {
  type.name("NavArrived", "An agent has got where it was sent.");
  type.field("entity", &NavArrived::entity, "The agent.");
}

void describe(Describer<NavUnreachable>& type) {
  type.name("NavUnreachable", "An agent has found no way, and goes as near as it can.");
  type.field("entity", &NavUnreachable::entity, "The agent.");
  type.field("goal", &NavUnreachable::goal, "Where it cannot get.").unit("m");
}

void describe(Describer<NavLinkTaken>& type) {
  type.name("NavLinkTaken", "An agent has set out across a NavLink.");
  type.field("entity", &NavLinkTaken::entity, "The agent.");
  type.field("link", &NavLinkTaken::link, "The link.");
}

std::uint32_t order_key(const NavAgent& agent) {
  if (agent.order == NavOrder::stop) {
    return 0;
  }
  const auto pair = [](float high, float low) {
    return std::uint64_t{std::bit_cast<std::uint32_t>(high)} << 32 |
           std::bit_cast<std::uint32_t>(low);
  };
  const Vec3 to = agent.destination;
  const std::uint64_t place = hash_combine(pair(to.x, to.y), pair(to.z, agent.within));
  const std::uint64_t whom = agent.target.bits() * 8 + std::to_underlying(agent.order);
  return static_cast<std::uint32_t>(hash_combine(place, whom)) | 1U;
}

void order_agent(World& world, Entity agent, NavOrder order, Vec3 destination, Entity target,
                 float within) {
  const auto* own = world.get<NavAgent>(agent);
  if (own == nullptr) {
    return;
  }
  if (own->order != order || own->destination != destination || own->target != target ||
      own->within != within) {
    NavAgent& edited = *world.edit<NavAgent>(agent);
    edited.order = order;
    edited.destination = destination;
    edited.target = target;
    edited.within = within;
  }
  // One that is under way keeps its path, so an order may be repeated in each tick. Any key but 0
  // is odd, so this is that of no order.
  if (const NavStatus status = world.get<NavProgress>(agent)->status;
      status == NavStatus::arrived || status == NavStatus::unreachable) {
    world.edit<NavProgress>(agent)->order = 2;
  }
}

bool is_under_way(const WorldView& world, Entity agent, std::uint32_t key) {
  const auto* own = world.get<NavAgent>(agent);
  if (own == nullptr || order_key(*own) != key) {
    return false;
  }
  const NavProgress& progress = *world.get<NavProgress>(agent);
  return progress.order != key || progress.status == NavStatus::moving;
}

NavStatus nav_status(const WorldView& world, Entity agent) {
  const auto* own = world.get<NavAgent>(agent);
  if (own == nullptr || own->order == NavOrder::stop) {
    return NavStatus::idle;
  }
  const NavProgress& progress = *world.get<NavProgress>(agent);
  return progress.order == order_key(*own) ? progress.status : NavStatus::moving;
}

}  // namespace orrery
