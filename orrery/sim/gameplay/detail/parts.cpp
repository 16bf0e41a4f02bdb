#include <orrery/sim/gameplay/abilities.hpp>
#include <orrery/sim/gameplay/detail/parts.hpp>
#include <orrery/sim/gameplay/effects.hpp>
#include <orrery/sim/gameplay/health.hpp>
#include <orrery/sim/nav/agent.hpp>
#include <orrery/world/ecs/query_base.hpp>

#include <cmath>

namespace orrery::gameplay {

const UnitGrid& Turn::units() {
  return grid ? *grid : grid.emplace(world);
}

bool Turn::run_down(float& left) const {
  left = left < seconds * 1.5F ? 0 : left - seconds;
  return left == 0;
}

std::vector<Entity> entities_having(const WorldView& world,
                                    std::initializer_list<const Type*> types) {
  std::vector<Entity> found;
  for (const Type* type : types) {
    found.append_range(QueryBase::make(world, {{type, Term::Kind::with}})->entities());
  }
  std::ranges::sort(found);
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

Result<> check_amounts(const Value& amounts) {
  if (amounts.is_object() &&
      std::ranges::all_of(amounts.members(), &Value::is_number, &Member::value)) {
    return {};
  }
  return fail("wrong_type", "expected a number for each name, and not {}",
              amounts.is_object() ? "something else" : amounts.describe())
      .hint(R"(Write it like {"gold": 10}.)");
}

Value amount_value(double amount) {
  amount = std::clamp(amount, -1e15, 1e15);
  return amount == std::floor(amount) ? Value(static_cast<std::int64_t>(amount)) : Value(amount);
}

void set_amount(Value& amounts, std::string_view name, double amount) {
  amounts = amounts.is_object() ? std::move(amounts) : Value::object();
  amounts.set(name, amount_value(amount));
}

void face(World& world, Entity entity, Vec3 point) {
  const Vec3 way = (point - world_position(world, entity)) * Vec3{1, 0, 1};
  if (length(way) > 1e-3F && world.has<Transform>(entity)) {
    set_world_rotation(world, entity, Quat::look_along(normalize(way)));
  }
}

void refresh_halt(World& world, Entity entity) {
  const auto* agent = world.get<NavAgent>(entity);
  const auto* casting = world.get<Casting>(entity);
  const bool halted = !is_living(world, entity) || is_blocked(world, entity, Activity::move) ||
                      (casting != nullptr && casting->left > 0);
  if (agent != nullptr && agent->halted != halted) {
    world.edit<NavAgent>(entity)->halted = halted;
  }
}

}  // namespace orrery::gameplay
