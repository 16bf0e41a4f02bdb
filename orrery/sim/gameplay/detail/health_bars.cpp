#include <orrery/sim/gameplay/detail/parts.hpp>
#include <orrery/sim/gameplay/health.hpp>
#include <orrery/sim/gameplay/rewards.hpp>
#include <orrery/sim/gameplay/team.hpp>
#include <orrery/world/overlay/overlay.hpp>

namespace orrery {
namespace {

Result<> paint_health_bars(World& world, Overlay& overlay) {
  for (const Entity entity : gameplay::entities_having(world, {&type_of<HealthBar>()})) {
    const HealthBar& bar = *world.get<HealthBar>(entity);
    const Health& health = *world.get<Health>(entity);
    if (health.points <= 0 || (bar.hide_full && health.points >= health.max)) {
      continue;
    }
    const GameplayFile& file = gameplay_file(world);
    const TeamKind* team = find_kind(file.teams, team_of(world, entity).view());
    overlay.bars.push_back({entity, bar.height, bar.size, 0,
                            std::min(health.points / health.max, 1.0F),
                            team != nullptr ? team->color : Color{0.1F, 0.7F, 0.1F, 1}});
    const CurrencyKind* currency = find_kind(file.currencies, bar.currency.view());
    if (const double most = currency_limit(world, entity, bar.currency.view()).value_or(0);
        currency != nullptr && most > 0) {
      const double fraction = std::min(currency_of(world, entity, bar.currency.view()) / most, 1.0);
      overlay.bars.push_back({entity,
                              bar.height,
                              {bar.size.x, bar.size.y / 2},
                              bar.size.y,
                              static_cast<float>(fraction),
                              currency->color});
    }
  }
  return {};
}

}  // namespace

void describe(Describer<HealthBar>& type) {
  type.name("HealthBar", "Shows an entity's Health over it, in its team's colour.");
  type.field("height", &HealthBar::height, "Above its origin.").unit("m");
  type.field("size", &HealthBar::size, "In the pixels of a Text.").at_least(0);
  type.field("currency", &HealthBar::currency, "One with a `max`, for a second bar.")
      .names("currency");
  type.field("hide_full", &HealthBar::hide_full, "It shows only while points are missing.");
}

void gameplay::register_health_bars(Registry& registry) {
  logic::add_checked<HealthBar>(registry).needs<Health>().needs<Transform>();
  registry.add_painter("gameplay.bars", paint_health_bars);
}

}  // namespace orrery
