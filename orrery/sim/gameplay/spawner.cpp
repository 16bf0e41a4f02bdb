#include <orrery/sim/gameplay/detail/parts.hpp>
#include <orrery/sim/gameplay/health.hpp>
#include <orrery/sim/gameplay/spawner.hpp>
#include <orrery/sim/gameplay/team.hpp>
#include <orrery/world/scene/editing.hpp>

namespace orrery {
namespace {

using namespace gameplay;

std::uint32_t room_in(const Spawner& spawner) {
  const auto living = static_cast<std::uint32_t>(spawner.living.size());
  return std::min(spawner.limit - std::min(living, spawner.limit),
                  spawner.supply.value_or(UINT32_MAX));
}

void forget_dead(World& world, Entity entity) {
  const auto is_gone = [&](Entity one) { return !is_living(world, one); };
  if (std::ranges::any_of(world.get<Spawner>(entity)->living, is_gone)) {
    std::erase_if(world.edit<Spawner>(entity)->living.edit(), is_gone);
  }
}

Result<Value> spawn_some(World& world, Entity entity, std::uint32_t count) {
  const Spawner spawner = *world.get<Spawner>(entity);
  const Affine place = world_matrix(world, entity);
  const SharedString team = team_of(world, entity);
  Value made = Value::array();
  for (std::uint32_t i = 0; i < std::min(count, room_in(spawner)); ++i) {
    Vec3 position = place.origin;
    if (spawner.radius > 0) {
      Random& random = world.edit_resource<RandomStreams>().stream("spawners");
      const float angle = random.range(0, 2 * math::pi_f);
      const float reach = spawner.radius * math::sqrt(random.range(0, 1));
      position += Vec3{math::cos(angle), 0, math::sin(angle)} * reach;
    }
    ORRERY_TRY_ASSIGN(const Entity one,
                      spawn_prefab(world, spawner.prefab.path, position, place.rotation()));
    if (!team.empty()) {
      world.add(one, Team{team});
    }
    Spawner& own = *world.edit<Spawner>(entity);
    own.living.edit().push_back(one);
    own.supply = own.supply.transform([](std::uint32_t supply) { return supply - 1; });
    world.send(Spawned{entity, one});
    made.push(one);
  }
  return Value::object({{"entities", made}});
}

struct SpawnNow {
  Entity entity;
  std::optional<std::uint32_t> count;
};

void describe(Describer<SpawnNow>& type) {
  type.name("spawner.spawn", "");
  type.field("entity", &SpawnNow::entity, "It has a Spawner.").required();
  type.field("count", &SpawnNow::count, "In place of its own.");
}

}  // namespace

void describe(Describer<Spawner>& type) {
  type.name("Spawner", "Makes instances of a prefab. They get its Team, if it has one.");
  type.field("prefab", &Spawner::prefab, "What it makes.").asset(AssetKind::text);
  type.field("every", &Spawner::every, "Time passes only while it has room.").unit("s").at_least(0);
  type.field("count", &Spawner::count, "How many at once.");
  type.field("limit", &Spawner::limit, "The most that live at once.").at_most(100'000);
  type.field("supply", &Spawner::supply, "How many more in all; by default, no end.");
  type.field("radius", &Spawner::radius, "They are scattered within it.").unit("m").at_least(0);
  type.field("enabled", &Spawner::enabled, "If not, only spawner.spawn makes any.");
  type.field("wait", &Spawner::wait, "Until the next.").unit("s").at_least(0);
  type.field("living", &Spawner::living, "Those of its own that live.");
}

void describe(Describer<Spawned>& type) {
  type.name("Spawned", "A Spawner has made an entity.");
  type.field("spawner", &Spawned::spawner, "Which.");
  type.field("entity", &Spawned::entity, "The new one.");
}

Result<Entity> spawn_prefab(World& world, const SharedString& prefab, Vec3 position,
                            Quat rotation) {
  Value components = Value::object(
      {{"Transform",
        Value::object({{"position", to_value(position)}, {"rotation", to_value(rotation)}})}});
  if (!prefab.empty()) {
    components.set("Prefab", Value::object({{"source", prefab}}));
  }
  const Entity entity = spawn_entity(world, {});
  if (const Result<> made = set_components(world, entity, components); !made) {
    world.despawn(entity);
    return fail(made.error());
  }
  return entity;
}

Result<> gameplay::step_spawner(Turn& turn, Entity entity) {
  World& world = turn.world;
  forget_dead(world, entity);
  const Spawner& seen = *world.get<Spawner>(entity);
  if (!seen.enabled || seen.prefab.path.empty() || room_in(seen) == 0) {
    return {};
  }
  Spawner& spawner = *world.edit<Spawner>(entity);
  if (turn.run_down(spawner.wait)) {
    spawner.wait = spawner.every;
    ORRERY_TRY(spawn_some(world, entity, spawner.count));
  }
  return {};
}

void gameplay::register_spawners(Registry& registry) {
  registry.add_component<Spawner>().needs<Transform>();
  registry.add_event<Spawned>();
  registry.add_command<SpawnNow>(
      {"spawner.spawn", Effect::edits, "Has a Spawner make some now, within its limit and supply.",
       R"({"entity": "Den", "count": 2})"},
      [](World& world, const SpawnNow& asked) -> Result<Value> {
        ORRERY_TRY_ASSIGN(const Spawner* spawner, logic::need<Spawner>(world, asked.entity));
        const std::uint32_t count = asked.count.value_or(spawner->count);
        forget_dead(world, asked.entity);
        return spawn_some(world, asked.entity, count);
      });
}

}  // namespace orrery
