#pragma once

#include <orrery/world/reflect/describe.hpp>

namespace orrery {

class World;
class WorldView;

enum class NavOrder : std::uint8_t { stop, go, follow, flee, wander, drive };

/// `arrived` and `unreachable` last until the next order, or until the goal moves.
enum class NavStatus : std::uint8_t { idle, moving, arrived, unreachable };

struct NavCost {
  SharedString area;
  float cost = 1;
};

/// Finds its own way, and keeps clear of other agents. Its feet are at the entity's origin.
struct NavAgent {
  NavOrder order = NavOrder::stop;
  Vec3 destination;  ///< For `drive`, a direction no longer than 1.
  Entity target;     ///< For `follow` and `flee`.
  float within = 0;  ///< How near counts as there.
  float speed = 3.5F;
  float radius = 0.4F;
  bool halted = false;  ///< It stands still, and keeps its order.
  bool avoid = true;
  bool holds_ground = false;  ///< No other agent pushes it.
  bool flow = false;
  float acceleration = 30;
  float turn_speed = 12;
  Entity surface;
  SharedArray<NavCost> costs;
};

struct NavCorner {
  Vec3 point;
  Entity link;  ///< The one that leads here from the corner before.
};

/// How far an agent has got with its order. nav_status says whether that is still its order.
struct NavProgress {
  NavStatus status = NavStatus::idle;
  bool complete = false;  ///< The path ends at the goal.
  bool going = false;
  bool scraped = false;
  bool jumping = false;
  std::uint32_t next = 0;
  SharedArray<NavCorner> path;
  Vec3 velocity;
  Vec3 goal;
  std::uint32_t order = 0;
  std::uint32_t surface = 0;
  std::uint32_t patch = 0;
  std::uint32_t plans = 0;
  float side = 0;
  float stuck = 0;
  float tail = 0;
  float least = 0;
  float stalled = 0;
  float crossed = -1;
};

struct NavArrived {
  Entity entity;
};

struct NavUnreachable {
  Entity entity;
  Vec3 goal;
};

struct NavLinkTaken {
  Entity entity;
  Entity link;
};

void describe(Describer<NavOrder>& type);
void describe(Describer<NavStatus>& type);
void describe(Describer<NavCost>& type);
void describe(Describer<NavAgent>& type);
void describe(Describer<NavCorner>& type);
void describe(Describer<NavProgress>& type);
void describe(Describer<NavArrived>& type);
void describe(Describer<NavUnreachable>& type);
void describe(Describer<NavLinkTaken>& type);

/// Gives an agent an order, as the nav commands do. Its status is `moving`, or `idle` for `stop`,
/// until the next tick has looked for a way. It does nothing to an entity with no NavAgent.
void order_agent(World& world, Entity agent, NavOrder order, Vec3 destination = {},
                 Entity target = {}, float within = 0);
NavStatus nav_status(const WorldView& world, Entity agent);

/// Stands for an agent's order, with its destination, target and `within`. It is 0 for `stop`.
std::uint32_t order_key(const NavAgent& agent);
/// Whether an agent still has the order with that key, and its status is `moving`.
bool is_under_way(const WorldView& world, Entity agent, std::uint32_t key);

/// Turns an entity about Y, so that -Z comes nearer to `heading` by up to about `angle`. True once
/// it faces that way.
bool turn_towards(World& world, Entity entity, Vec3 heading, float angle);

}  // namespace orrery
