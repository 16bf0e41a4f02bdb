#pragma once

#include <orrery/world/reflect/describe.hpp>

namespace orrery {
class World;
}

namespace orrery::moba {

enum class OrderKind : std::uint8_t { stop, move, attack, attack_move, cast, use };

/// What a hero is doing. It is `stop` again when that is done.
struct HeroOrder {
  OrderKind order = OrderKind::stop;
  Entity target;
  std::optional<Vec3> point;
  SharedString ability;
  SharedString item;
};

struct Ordered {
  Entity entity;
  OrderKind order = OrderKind::stop;
  Vec3 point;
};

void describe(Describer<OrderKind>& type);
void describe(Describer<HeroOrder>& type);
void describe(Describer<Ordered>& type);

/// As moba.order does. Nothing changes if it fails.
Result<> give_order(World& world, Entity hero, const HeroOrder& order);

}  // namespace orrery::moba
