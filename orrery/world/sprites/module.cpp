#include <orrery/base/log/log.hpp>
#include <orrery/world/assets/assets.hpp>
#include <orrery/world/commands/registry.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/scene/editing.hpp>
#include <orrery/world/scene/transform.hpp>
#include <orrery/world/sprites/detail/parts.hpp>
#include <orrery/world/sprites/module.hpp>
#include <orrery/world/sprites/sprite.hpp>

#include <set>

namespace orrery {
namespace {

Result<> follow_sprite(World& world, Entity entity, const void* old) {
  const AssetRef& source = world.get<Sprite>(entity)->source;
  if (old == nullptr || static_cast<const Sprite*>(old)->source != source) {
    detail::sheet_for(world, source);
  }
  return {};
}

Result<> follow_tile_map(World& world, Entity entity, const void* old) {
  const auto solid_parts = [](const TileMap& map) {
    return std::tie(map.tile_sets, map.cell_size, map.cell_pixels, map.collision, map.friction,
                    map.physics_layer, map.chunks);
  };
  const bool same = old != nullptr && solid_parts(*static_cast<const TileMap*>(old)) ==
                                          solid_parts(*world.get<TileMap>(entity));
  return same ? Result<>() : detail::refresh_tile_colliders(world, entity);
}

}  // namespace

std::shared_ptr<const Sheet> detail::sheet_for(const WorldView& world, const AssetRef& source) {
  const auto* assets = world.services().find<Assets>();
  if (assets == nullptr) {
    return std::make_shared<const Sheet>(SheetFile());
  }
  std::shared_ptr<const Sheet> sheet = load_sheet(*assets, source.path.view());
  if (const auto* log = world.services().find<Log>(); log != nullptr && sheet->fault) {
    std::ignore = assets->check_once(format_text("told of {}", source.path.view()), [&] {
      log->write(Severity::warning, "sprites", *sheet->fault);
      return Result<>();
    });
  }
  return sheet;
}

detail::TileSets::TileSets(const WorldView& world, const TileMap& map) {
  for (const AssetRef& source : map.tile_sets) {
    sheets_.push_back(sheet_for(world, source));
  }
}

std::string detail::id_below(const WorldView& world, Entity owner, std::string_view key) {
  const auto* identity = world.get<Identity>(owner);
  return format_text("{}/{}", identity != nullptr ? identity->id.view() : to_string(owner), key);
}

Result<> reload_tile_maps(World& world, const Assets& old) {
  ORRERY_TRY(detail::reload_tiled_maps(world, old));
  for (const Entity entity : Query<With<TileMap>>(world).entities()) {
    ORRERY_TRY(world.alive(entity) ? detail::refresh_tile_colliders(world, entity) : Result<>());
  }
  return {};
}

std::vector<Error> stand_in_faults(const WorldView& world) {
  std::vector<Error> faults;
  std::set<std::string_view> seen;
  const auto look_at = [&](Entity entity, const AssetRef& source) {
    if (!seen.insert(source.path.view()).second) {
      return;
    }
    if (const auto sheet = load_sheet(world.services().get<Assets>(), source.path.view());
        sheet->fault) {
      const auto* identity = world.get<Identity>(entity);
      const std::string_view name = identity != nullptr ? identity->name.view() : "";
      faults.push_back(name.empty()
                           ? *sheet->fault
                           : fail(*sheet->fault).within(format_text("entity '{}'", name)).error());
    }
  };
  Query<const Sprite>(world).each(
      [&](Entity entity, const Sprite& sprite) { look_at(entity, sprite.source); });
  Query<const TileMap>(world).each([&](Entity entity, const TileMap& map) {
    for (const AssetRef& source : map.tile_sets) {
      look_at(entity, source);
    }
  });
  return faults;
}

void register_sprites(Registry& registry) {
  registry.add_component<Sprite>().needs<Transform>().on_set(follow_sprite);
  registry.add_component<Parallax>().needs<Transform>();
  registry.add_component<TileMap>()
      .needs<Transform>()
      .on_set(follow_tile_map)
      .on_remove([](World& world, Entity owner) { world.remove<Expansion>(owner); });
  detail::register_sprite_animation(registry);
  detail::register_tile_commands(registry);
  detail::register_tiled_maps(registry);
}

}  // namespace orrery
