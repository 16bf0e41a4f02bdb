// One tick of all the agents: note where each is, sort them, move each, and then do in order what
// reaches beyond an agent's own row.

#include <orrery/sim/nav/detail/atlas.hpp>
#include <orrery/sim/nav/detail/move.hpp>
#include <orrery/sim/nav/detail/walker.hpp>
#include <orrery/sim/physics/components_2d.hpp>
#include <orrery/world/commands/registry.hpp>
#include <orrery/world/ecs/game_time.hpp>
#include <orrery/world/ecs/system.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <orrery/world/scene/transform.hpp>

namespace orrery::nav {
namespace {

constexpr std::size_t agent_grain = 256;
constexpr std::size_t prefetched = 64;

/// What is left to do for an agent once all have moved.
struct Sequel {
  Entity entity;
  Vec3 position;
  Vec3 heading;
  Entity link;
  bool news = false;
  bool unplaced = false;
  bool on_link = false;
};

struct AgentBatch {
  Entity first;
  std::size_t offset = 0;
  std::vector<Sequel> sequels;
};

/// Room for a tick's work. Nothing in it lasts to the next.
class MoveRoom final : public Subsystem {
 public:
  void save(World& /*world*/) override {}
  void restore(World& /*world*/) override {}

  AgentBatch& batch_of(const Chunk& chunk) {
    return *std::ranges::find(batches, chunk.entities()[0], &AgentBatch::first);
  }

  std::vector<AgentBatch> batches;
  std::vector<Presence> presences;
  std::vector<Quarry> quarries;
  std::vector<const Surface*> surfaces;
  Crowd crowd;
};

/// Turns about Y, so that -Z comes nearer to `heading` by about `angle`.
Quat turned_towards(Quat now, Vec3 heading, float angle) {
  const Vec3 way = normalize(level(heading));
  const float half_sine = math::sqrt(std::max((1 + way.z) / 2, 0.0F));
  const Quat wanted{0, way.x > 0 ? -half_sine : half_sine, 0,
                    math::sqrt(std::max((1 - way.z) / 2, 0.0F))};
  const float sign = dot(now, wanted) < 0 ? -1 : 1;
  const Quat off{-now.x, wanted.y * sign - now.y, -now.z, wanted.w * sign - now.w};
  const float apart = math::sqrt(dot(off, off));
  if (apart <= angle / 2) {
    return wanted;
  }
  const float part = angle / 2 / apart;
  return normalize(
      Quat{now.x + off.x * part, now.y + off.y * part, now.z + off.z * part, now.w + off.w * part});
}

void note_agents(const World& world, std::span<const PlacedSurface> surfaces, const Chunk& chunk,
                 MoveRoom& room) {
  const std::size_t offset = room.batch_of(chunk).offset;
  const auto entities = chunk.entities();
  const auto agents = chunk.read<NavAgent>();
  const auto progresses = chunk.read<NavProgress>();
  const auto places = chunk.read<Transform>();
  const auto links = chunk.read<Hierarchy>();
  for (std::size_t row = 0; row < agents.size(); ++row) {
    const NavAgent& agent = agents[row];
    const NavProgress& progress = progresses[row];
    const Vec3 position = !links.empty() && links[row].parent ? world_position(world, entities[row])
                                                              : places[row].position;
    const PlacedSurface* placed = choose_surface(surfaces, agent, position);
    const Surface* surface = placed != nullptr ? placed->surface.get() : nullptr;
    const bool upright = surface != nullptr && surface->upright;
    const Vec3 velocity = upright ? surface->inward(progress.velocity) : progress.velocity;
    const bool going =
        agent.order == NavOrder::drive ? agent.destination != Vec3() : progress.going;
    room.surfaces[offset + row] = surface;
    room.presences[offset + row] = {
        upright ? surface->inward(position) : position,
        agent.avoid && !progress.jumping ? agent.radius : 0,
        {velocity.x, velocity.z},
        entities[row].index,
        (progress.status == NavStatus::moving ? 0 : progress.order) & settled_mask,
        !going || agent.halted || agent.speed == 0,
        agent.holds_ground || agent.halted};
    Quarry& quarry = room.quarries[offset + row] = {{}, 0};
    if (agent.order == NavOrder::follow || (agent.order == NavOrder::flee && agent.target)) {
      const auto* other = world.get<NavAgent>(agent.target);
      quarry = world.has<Transform>(agent.target) ? Quarry{world_position(world, agent.target),
                                                           other != nullptr ? other->radius : 0}
                                                  : Quarry();
    }
  }
}

/// Each agent's path is somewhere else in memory. Asked for together, they arrive together.
void prefetch_ways(std::span<const NavProgress> progresses, const Surface* const* surfaces) {
  for (std::size_t row = 0; row < std::min(prefetched, progresses.size()); ++row) {
    const NavProgress& progress = progresses[row];
    if (progress.next < progress.path.size()) {
      __builtin_prefetch(&progress.path[progress.next]);
    }
    if (surfaces[row] != nullptr && progress.patch < surfaces[row]->patches.size()) {
      __builtin_prefetch(&surfaces[row]->patches[progress.patch]);
    }
  }
}

void move_agents(const Walker::Setting& setting, const Chunk& chunk, MoveRoom& room) {
  AgentBatch& batch = room.batch_of(chunk);
  const auto agents = chunk.read<NavAgent>();
  const auto links = chunk.read<Hierarchy>();
  const bool has_body =
      chunk.has<Character>() || chunk.has<RigidBody>() || chunk.has<RigidBody2D>();
  std::span<const NavProgress> progresses = chunk.read<NavProgress>();
  std::span<NavProgress> written;
  std::span<Transform> places;
  for (std::size_t row = 0; row < agents.size(); ++row) {
    const NavAgent& agent = agents[row];
    const Surface* surface = room.surfaces[batch.offset + row];
    const Presence& own = room.presences[batch.offset + row];
    const Quarry& quarry = room.quarries[batch.offset + row];
    if (row % prefetched == 0) {
      prefetch_ways(progresses.subspan(row), &room.surfaces[batch.offset + row]);
    }
    if (Walker::rests(setting, surface, agent, own, quarry, progresses[row])) {
      continue;
    }
    if (written.empty()) {
      progresses = written = chunk.write<NavProgress>();
    }
    const bool was_moving = written[row].velocity != Vec3();
    Walker walker(setting, surface, agent, own, quarry, written[row]);
    walker.run();
    const bool moves = written[row].velocity != Vec3() || walker.on_link();
    const bool turns = agent.turn_speed > 0 && (surface == nullptr || !surface->upright);
    const Vec3 heading = turns ? walker.heading() : Vec3();
    const bool plain = !has_body && (links.empty() || !links[row].parent);
    if (plain && moves) {
      places = places.empty() ? chunk.write<Transform>() : places;
      places[row].position = walker.position();
      if (dot(heading, heading) > 1e-8F) {
        places[row].rotation =
            turned_towards(places[row].rotation, heading, agent.turn_speed * setting.step);
      }
    }
    const bool news = walker.has_news() && written[row].status >= NavStatus::arrived;
    const bool unplaced = !plain && (moves || was_moving);
    if (unplaced || news || walker.link_taken()) {
      batch.sequels.push_back({chunk.entities()[row], walker.position(), heading,
                               walker.link_taken(), news, unplaced, walker.on_link()});
    }
  }
}

/// Physics moves what has a body, apart from across a link.
void place_agent(World& world, const Sequel& sequel, float step) {
  const Entity entity = sequel.entity;
  const Vec3 velocity = sequel.on_link ? Vec3() : world.get<NavProgress>(entity)->velocity;
  const auto* body = world.get<RigidBody>(entity);
  const auto* flat_body = world.get<RigidBody2D>(entity);
  bool placed_here = sequel.on_link;
  if (world.has<Character>(entity)) {
    Character& character = *world.edit<Character>(entity);
    character.move = level(velocity);
    character.velocity = sequel.on_link ? Vec3() : character.velocity;
  } else if (body != nullptr && body->motion == Motion::dynamic) {
    const Vec3 falling{0, sequel.on_link ? 0 : body->velocity.y, 0};
    world.edit<RigidBody>(entity)->velocity = level(velocity) + falling;
  } else if (flat_body != nullptr && flat_body->motion == Motion::dynamic) {
    world.edit<RigidBody2D>(entity)->velocity = {velocity.x, velocity.y};
  } else {
    placed_here = true;
  }
  if (placed_here) {
    set_world_position(world, entity, sequel.position);
  }
  turn_towards(world, entity, sequel.heading, world.get<NavAgent>(entity)->turn_speed * step);
}

void conclude(World& world, const Sequel& sequel, float step) {
  if (sequel.unplaced) {
    place_agent(world, sequel, step);
  }
  const NavProgress& progress = *world.get<NavProgress>(sequel.entity);
  if (sequel.link) {
    world.send(NavLinkTaken{sequel.entity, sequel.link});
  }
  if (sequel.news && progress.status == NavStatus::arrived) {
    world.send(NavArrived{sequel.entity});
  } else if (sequel.news) {
    world.send(NavUnreachable{sequel.entity, progress.goal});
  }
}

Result<> move_all(World& world, Query<const NavAgent, NavProgress, Transform>& agents) {
  const std::size_t count = agents.count();
  const float step = count > 0 ? game_step(world) : 0;
  if (step == 0) {
    return {};
  }
  ORRERY_TRY_ASSIGN(const auto surfaces, surfaces_of(world));
  auto& room = world.subsystem<MoveRoom>();
  room.batches.clear();
  std::size_t offset = 0;
  agents.each_chunk([&](const Chunk& chunk) {
    room.batches.push_back({chunk.entities()[0], offset});
    offset += chunk.size();
  });
  room.presences.resize(count);
  room.quarries.resize(count);
  room.surfaces.resize(count);
  agents.parallel_each_chunk(
      agent_grain, [&](const Chunk& chunk) { note_agents(world, surfaces, chunk, room); });
  room.crowd.sort(room.presences);
  const Walker::Setting setting{room.crowd, step, world.tick(),
                                world.resource<RandomStreams>().seed};
  agents.parallel_each_chunk(agent_grain,
                             [&](const Chunk& chunk) { move_agents(setting, chunk, room); });
  for (const AgentBatch& batch : room.batches) {
    for (const Sequel& sequel : batch.sequels) {
      conclude(world, sequel, step);
    }
  }
  return {};
}

}  // namespace

void register_movement(Registry& registry) {
  registry.add_system("nav.move", Stage::gameplay, move_all)
      .after("logic.delayed")
      .only_for<NavAgent>();
}

}  // namespace orrery::nav

bool orrery::turn_towards(World& world, Entity entity, Vec3 heading, float angle) {
  if (length(nav::level(heading)) <= 1e-4F) {
    return true;
  }
  const Quat turned = nav::turned_towards(world_matrix(world, entity).rotation(), heading, angle);
  set_world_rotation(world, entity, turned);
  return turned == nav::turned_towards(turned, heading, 10);
}
