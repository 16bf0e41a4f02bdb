#include <orrery/sim/gameplay/rewards.hpp>
#include <orrery/sim/gameplay/shop.hpp>
#include <orrery/world/gui/module.hpp>
#include <orrery/world/gui/widget.hpp>

#include <kits/moba/controls.hpp>
#include <kits/moba/detail/brush.hpp>
#include <kits/moba/detail/parts.hpp>
#include <kits/moba/hero.hpp>
#include <kits/moba/hero_widget.hpp>
#include <kits/moba/orders.hpp>
#include <kits/moba/seats.hpp>

#include <cmath>

namespace orrery::moba {
namespace {

constexpr Color bright_text{1, 1, 1, 1};
constexpr Color dim_text{0.3F, 0.32F, 0.36F, 1};
constexpr Color golden{1, 0.62F, 0.08F, 1};
constexpr Color hollow{0.006F, 0.008F, 0.014F, 1};

Entity hero_of(const WorldView& world, Entity widget) {
  const Entity named = world.get<HeroWidget>(widget)->hero;
  const Entity hero = named ? named : hero_shown_by(world, widget);
  return world.has<Hero>(hero) ? hero : Entity();
}

template <class Kind>
std::string title_of(const Kind& kind) {
  return std::string((kind.title.empty() ? kind.name : kind.title).view());
}

/// Each word on a line of its own, to fit a square.
void paint_words(const Brush& brush, std::string_view text, float middle, float size, Color color) {
  const std::size_t space = text.find(' ');
  const float half = space != std::string_view::npos ? 0.12F : 0;
  brush.text({0.5F, middle - half}, std::string(text.substr(0, space)), size, color);
  if (half > 0) {
    brush.text({0.5F, middle + half}, std::string(text.substr(space + 1)), size, color);
  }
}

void paint_gauge(const Brush& brush, double value, double most, Color color, std::string text) {
  brush.box({0, 0}, {1, 1}, hollow, 3);
  brush.box({0, 0}, {static_cast<float>(std::clamp(value / std::max(most, 1e-6), 0.0, 1.0)), 1},
            color, 3);
  brush.text({0.5F, 0.5F}, std::move(text), 12, bright_text);
}

void paint_cooldown(const Brush& brush, float left, float whole) {
  if (left > 0) {
    brush.box({0, 1 - std::min(left / std::max(whole, left), 1.0F)}, {1, 1}, {0, 0, 0, 0.85F}, 5);
    brush.text({0.5F, 0.5F}, format_text("{:.0f}", std::ceil(left)), 22, bright_text);
  }
}

void paint_ability(const Brush& brush, const WorldView& world, Entity hero,
                   const HeroWidget& widget) {
  const auto& slots = world.get<Abilities>(hero)->slots;
  const AbilityKind* kind =
      widget.slot < slots.size()
          ? find_kind(gameplay_file(world).abilities, slots[widget.slot].ability.view())
          : nullptr;
  if (kind == nullptr) {
    return;
  }
  const AbilitySlot& slot = slots[widget.slot];
  const bool ready =
      kind->aim == AbilityAim::passive ? slot.level > 0 : can_cast(world, hero, slot).has_value();
  const bool learnable = can_learn(world, hero, slot.ability).has_value();
  brush.box({0, 0}, {1, 1}, learnable ? golden : Color{0.1F, 0.12F, 0.17F, 1}, 7);
  brush.box({0.03F, 0.03F}, {0.97F, 0.97F}, ready ? widget.color : hollow, 5);
  if (slot.cooldown == 0) {
    paint_words(brush, title_of(*kind), 0.53F, 12, ready ? bright_text : dim_text);
  }
  paint_cooldown(brush, slot.cooldown,
                 ability_terms(world, hero, slot.ability.view(), slot.level).cooldown);
  brush.text({0.15F, 0.17F}, std::string(widget.key.view()), 13, golden);
  brush.text({0.85F, 0.15F}, learnable ? "+" : "", 17, golden);
  const float width = 0.8F / static_cast<float>(kind->max_level);
  for (std::uint32_t level = 0; level < kind->max_level; ++level) {
    const float left = 0.1F + width * static_cast<float>(level);
    brush.box({left + 0.015F, 0.85F}, {left + width - 0.015F, 0.91F},
              level < slot.level ? golden : Color{0.06F, 0.07F, 0.09F, 1}, 1);
  }
}

void paint_item(const Brush& brush, const WorldView& world, Entity hero, const HeroWidget& widget) {
  const auto& items = world.get<Inventory>(hero)->items;
  const ItemKind* kind = widget.slot < items.size()
                             ? find_kind(gameplay_file(world).items, items[widget.slot].item.view())
                             : nullptr;
  brush.box({0, 0}, {1, 1}, kind != nullptr ? widget.color : hollow, 5);
  brush.text({0.11F, 0.17F}, std::string(widget.key.view()), 10,
             kind != nullptr ? golden : dim_text);
  if (kind != nullptr) {
    const ItemStack& stack = items[widget.slot];
    paint_words(brush, stack.cooldown > 0 ? "" : title_of(*kind), 0.57F, 10, bright_text);
    brush.text({0.85F, 0.17F}, stack.count > 1 ? format_text("×{}", stack.count) : "", 10,
               bright_text);
    paint_cooldown(brush, stack.cooldown, ability_terms(world, hero, kind->use.view(), 1).cooldown);
  }
}

void paint_offer(const Brush& brush, const WorldView& world, Entity hero,
                 const HeroWidget& widget) {
  const ItemKind* kind = find_kind(gameplay_file(world).items, widget.item.view());
  if (kind == nullptr) {
    return;
  }
  const Bill bill = bill_for(world, hero, widget.item);
  const bool within_means =
      can_afford(world, hero, bill.price) && shop_for(world, hero, widget.item);
  std::string price;
  for (const auto& [currency, amount] : bill.price.members()) {
    price +=
        format_text("{}{:.0f} {}", price.empty() ? "" : ", ", amount.as_number(), currency.view());
  }
  brush.text({0.5F, 0.2F}, title_of(*kind), 14, within_means ? bright_text : dim_text);
  brush.text({0.5F, 0.5F}, std::string(kind->text.view()), 10, {0.5F, 0.56F, 0.66F, 1});
  brush.text({0.5F, 0.79F}, price, 12, within_means ? golden : dim_text);
}

void paint_part(const Brush& brush, const WorldView& world, Entity hero, const HeroWidget& widget) {
  const auto gauge = [&](double value, double most) {
    paint_gauge(brush, value, most, widget.color,
                format_text("{:.0f} / {:.0f}", std::floor(value), std::floor(most)));
  };
  const std::string_view currency = world.get<Hero>(hero)->currency.view();
  const Health& health = *world.get<Health>(hero);
  switch (widget.shows) {
    case HeroPart::health:
      if (health.dead) {
        paint_gauge(brush, 0, 1, widget.color,
                    format_text("{:.0f} s", std::ceil(world.get<Respawn>(hero)->left)));
      } else {
        gauge(std::max(health.points, 1.0F), health.max);
      }
      break;
    case HeroPart::currency:
      gauge(currency_of(world, hero, currency), currency_limit(world, hero, currency).value_or(0));
      break;
    case HeroPart::experience: {
      const auto [points, level] = *world.get<Experience>(hero);
      const SharedArray<float>& levels = gameplay_file(world).levels;
      const bool rising = level <= levels.size();
      const float from = rising && level > 1 ? levels[level - 2] : 0;
      paint_gauge(brush, rising ? points - from : 1, rising ? levels[level - 1] - from : 1,
                  widget.color, "");
      break;
    }
    case HeroPart::ability:
      paint_ability(brush, world, hero, widget);
      break;
    case HeroPart::item:
      paint_item(brush, world, hero, widget);
      break;
    case HeroPart::offer:
      paint_offer(brush, world, hero, widget);
      break;
  }
}

Result<> paint_hero_widgets(World& world, Overlay& overlay) {
  Query<const HeroWidget>(world).each([&](Entity entity, const HeroWidget& widget) {
    if (const Entity hero = hero_of(world, entity)) {
      paint_part({overlay, entity}, world, hero, widget);
    }
  });
  return {};
}

Result<> click_part(World& world, Entity hero, const HeroWidget& widget) {
  const SharedArray<AbilitySlot> slots = world.get<Abilities>(hero)->slots;
  const SharedArray<ItemStack> items = world.get<Inventory>(hero)->items;
  if (widget.shows == HeroPart::offer) {
    return buy_item(world, hero, widget.item);
  }
  if (widget.shows == HeroPart::ability && widget.slot < slots.size()) {
    return learn_ability(world, hero, slots[widget.slot].ability);
  }
  if (widget.shows != HeroPart::item || widget.slot >= items.size()) {
    return {};
  }
  const auto* control = world.get<HeroControl>(hero);
  const auto* shop = control != nullptr ? world.get<UiWidget>(control->shop) : nullptr;
  const SharedString& item = items[widget.slot].item;
  return shop != nullptr && shop->visible
             ? sell_item(world, hero, item)
             : give_order(world, hero, {.order = OrderKind::use, .item = item});
}

/// The title and the text of the ability or the item that it shows.
std::string tooltip_for(const WorldView& world, Entity hero, const HeroWidget& widget) {
  const auto told = [](const auto* kind) {
    return kind != nullptr ? format_text("{}\n{}", title_of(*kind), kind->text.view()) : "";
  };
  const GameplayFile& file = gameplay_file(world);
  if (widget.shows == HeroPart::ability) {
    const auto& slots = world.get<Abilities>(hero)->slots;
    return widget.slot < slots.size()
               ? told(find_kind(file.abilities, slots[widget.slot].ability.view()))
               : "";
  }
  const auto& items = world.get<Inventory>(hero)->items;
  return widget.slot < items.size() ? told(find_kind(file.items, items[widget.slot].item.view()))
                                    : "";
}

Result<> tend_widgets(World& world, Query<With<HeroWidget>>& widgets) {
  for (const Entity entity : world.tick() % 15 == 0 ? widgets.entities() : std::vector<Entity>()) {
    const HeroWidget& widget = *world.get<HeroWidget>(entity);
    const bool carried = widget.shows == HeroPart::ability || widget.shows == HeroPart::item;
    if (const Entity hero = carried ? hero_of(world, entity) : Entity()) {
      if (const std::string tooltip = tooltip_for(world, hero, widget);
          tooltip != world.get<UiWidget>(entity)->tooltip.view()) {
        world.edit<UiWidget>(entity)->tooltip = tooltip;
      }
    }
  }
  for (const UiEvent& event : world.events<UiEvent>()) {
    const auto* widget = world.get<HeroWidget>(event.widget);
    if (const Entity hero = widget != nullptr ? hero_of(world, event.widget) : Entity();
        hero && event.action == UiAction::click) {
      ORRERY_TRY(unless_refused(click_part(world, hero, HeroWidget(*widget))));
    }
  }
  return {};
}

}  // namespace

void describe(Describer<HeroPart>& type) {
  type.name("HeroPart", "What a HeroWidget shows.");
  type.values({"health", "currency", "experience", "ability", "item", "offer"});
}

void describe(Describer<HeroWidget>& type) {
  type.name("HeroWidget",
            "Paints a part of a hero. On a UiButton, a click learns, uses or trades.");
  type.field("shows", &HeroWidget::shows, "Which part.");
  type.field("slot", &HeroWidget::slot, "Of an ability or an item, from 0.");
  type.field("item", &HeroWidget::item, "Of an offer.").names("item");
  type.field("key", &HeroWidget::key, "A text for its corner.");
  type.field("color", &HeroWidget::color, "Of what is filled, or ready.");
  type.field("hero", &HeroWidget::hero,
             "By default, that of the HeroView above it, or the first with a HeroControl.");
}

void register_hero_widgets(Registry& registry) {
  logic::add_checked<HeroWidget>(registry).sent_to(Audience::everyone).needs<UiWidget>();
  registry.add_system("moba.widgets", Stage::gameplay, tend_widgets).after("moba.controls");
  registry.add_painter("moba.widgets", paint_hero_widgets);
}

}  // namespace orrery::moba
