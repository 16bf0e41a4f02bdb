// Keeps a world's surfaces in step with its components.
//
// All of this is a cache. Keys are hashes of content, so whatever is found under one, in this world
// or left by another, is what baking would give.

#include <orrery/base/jobs/scheduler.hpp>
#include <orrery/sim/nav/detail/atlas.hpp>
#include <orrery/sim/nav/detail/bake.hpp>
#include <orrery/sim/physics/static_geometry.hpp>
#include <orrery/world/commands/registry.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/ecs/query_base.hpp>
#include <orrery/world/reflect/compare.hpp>
#include <orrery/world/scene/transform.hpp>

namespace orrery::nav {
namespace {

constexpr std::int64_t most_tiles = 32'768;
constexpr std::size_t most_areas = 60'000;

template <class T>
std::uint64_t hash_plain(const T& value, std::uint64_t seed) {
  return hash_bytes(std::as_bytes(std::span(&value, 1)), seed);
}

/// The last few surfaces that any world of a registry has baked, so a fork need not.
class SurfaceShelf {
 public:
  [[nodiscard]] std::shared_ptr<const Surface> find(std::uint64_t ground_key) const {
    const std::scoped_lock lock(mutex_);
    const auto found = std::ranges::find(kept_, ground_key, &Surface::ground_key);
    return found != kept_.end() ? *found : nullptr;
  }

  void keep(const std::shared_ptr<const Surface>& surface) const {
    const std::scoped_lock lock(mutex_);
    std::erase_if(kept_, [&](const auto& one) { return one->ground_key == surface->ground_key; });
    kept_.insert(kept_.begin(), surface);
    kept_.resize(std::min<std::size_t>(kept_.size(), 4));
  }

 private:
  mutable std::mutex mutex_;
  mutable std::vector<std::shared_ptr<const Surface>> kept_;
};

/// What one entity's surface is made from, apart from the colliders.
struct Recipe {
  const NavMesh* mesh = nullptr;
  const NavGrid* grid = nullptr;
  Vec3 position;

  [[nodiscard]] bool uses_colliders() const { return grid == nullptr || grid->colliders; }

  [[nodiscard]] StaticFilter filter() const {
    return {grid != nullptr ? grid->mask : mesh->mask,
            grid != nullptr && grid->plane == NavPlane::xy,
            {&type_of<NavAgent>(), &type_of<NavObstacle>()}};
  }

  [[nodiscard]] std::uint64_t hash() const {
    return grid != nullptr ? hash_plain(position, hash_objects(type_of<NavGrid>(), grid))
                           : hash_plain(mesh->half_extents ? position : Vec3(),
                                        hash_objects(type_of<NavMesh>(), mesh));
  }

  [[nodiscard]] CellBox grid_cells() const {
    int columns = whole_below(grid->size.x);
    for (const SharedString& row : grid->rows) {
      columns = std::max(columns, static_cast<int>(row.view().size()));
    }
    return {0, 0, columns - 1,
            std::max(whole_below(grid->size.y), static_cast<int>(grid->rows.size())) - 1};
  }

  [[nodiscard]] Bounds limits() const {
    const Vec3 all{world_edge, world_edge, world_edge};
    return grid == nullptr && mesh->half_extents
               ? Bounds{position - *mesh->half_extents, position + *mesh->half_extents}
               : Bounds{-all, all};
  }

  void set_up(Surface& surface) const {
    if (grid != nullptr) {
      surface.is_grid = true;
      surface.diagonals = grid->diagonals;
      surface.upright = grid->plane == NavPlane::xy;
      surface.cell_size = grid->cell_size;
      surface.radius = grid->cell_size / 2;
      surface.snap = grid->snap;
      surface.origin = surface.inward(position);
    } else {
      surface.cell_size = mesh->cell_size > 0 ? mesh->cell_size : mesh->agent_radius / 2;
      surface.radius = mesh->agent_radius;
      surface.height = mesh->agent_height;
      surface.snap = mesh->snap;
      const float slope = surface.cell_size * math::tan(mesh->max_slope);
      surface.climb = std::min(std::max(mesh->step_height, slope) + 1e-3F, surface.height * 0.499F);
    }
    surface.per_metre = 1 / surface.cell_size;
  }
};

CellBox tiles_under(const Surface& surface, const Bounds& bounds, int border) {
  return {(surface.column_x(bounds.low.x) - border) >> tile_shift,
          (surface.column_z(bounds.low.z) - border) >> tile_shift,
          (surface.column_x(bounds.high.x) + border) >> tile_shift,
          (surface.column_z(bounds.high.z) + border) >> tile_shift};
}

CellBox overlap(const CellBox& one, const CellBox& other) {
  const CellBox both{std::max(one.low_x, other.low_x), std::max(one.low_z, other.low_z),
                     std::min(one.high_x, other.high_x), std::min(one.high_z, other.high_z)};
  return both.has(both.low_x, both.low_z) ? both : CellBox();
}

Bounds bounds_of(std::span<const Vec3> corners) {
  Bounds bounds;
  for (const Vec3 corner : corners) {
    bounds.include(corner);
  }
  return bounds;
}

Result<Solids> gather_solids(World& world, const Recipe& recipe, const Surface& surface) {
  Solids solids;
  const float margin = surface.height + surface.radius + 2 * surface.cell_size;
  const Bounds within{recipe.limits().low - Vec3{margin, margin, margin},
                      recipe.limits().high + Vec3{margin, margin, margin}};
  const auto take = [&](std::span<const Vec3> corners, bool convex) {
    const auto each = static_cast<std::uint32_t>(convex ? corners.size() : 3);
    for (std::size_t at = 0; at < corners.size(); ++at) {
      if (at % each == 0) {
        solids.pieces.push_back({static_cast<std::uint32_t>(solids.corners.size()), each, convex});
      }
      solids.corners.push_back(surface.inward(corners[at]));
    }
  };
  if (recipe.uses_colliders()) {
    ORRERY_TRY(visit_static_triangles(world, recipe.filter(), within, take));
  }
  return solids;
}

Result<> lay_out(const Recipe& recipe, const Solids& solids, Surface& surface) {
  if (recipe.grid != nullptr) {
    const CellBox cells = recipe.grid_cells();
    surface.tiles = {0, 0, cells.high_x >> tile_shift, cells.high_z >> tile_shift};
  } else {
    surface.tiles = overlap(tiles_under(surface, bounds_of(solids.corners), 0),
                            tiles_under(surface, recipe.limits(), 0));
  }
  const std::int64_t count =
      std::int64_t{surface.tiles_across()} * (surface.tiles.high_z - surface.tiles.low_z + 1);
  if (count > most_tiles) {
    return fail("too_large", "a NavMesh has at most {} columns, and this one would have {}",
                most_tiles * tile_side * tile_side, count * tile_side * tile_side)
        .hint("Keep it to where agents go with half_extents, or raise cell_size.");
  }
  surface.slots.resize(count);
  return {};
}

/// Gives each slot its `bare`, from `before` where the same triangles reach it.
Result<> bake_ground(World& world, const Recipe& recipe, Surface& surface, const Surface* before) {
  ORRERY_TRY_ASSIGN(const Solids solids, gather_solids(world, recipe, surface));
  ORRERY_TRY(lay_out(recipe, solids, surface));
  std::vector<std::vector<std::uint32_t>> by_tile(surface.slots.size());
  for (std::uint32_t number = 0; number < solids.pieces.size(); ++number) {
    const Solids::Piece& piece = solids.pieces[number];
    const auto corners = std::span(solids.corners).subspan(piece.first, piece.count);
    const std::uint64_t hash = hash_bytes(std::as_bytes(corners), piece.convex ? 1 : 0);
    const CellBox box =
        overlap(tiles_under(surface, bounds_of(corners), border_of(surface) + 1), surface.tiles);
    for (int z = box.low_z; z <= box.high_z; ++z) {
      for (int x = box.low_x; x <= box.high_x; ++x) {
        by_tile[surface.slot_number(x, z)].push_back(number);
        surface.slots[surface.slot_number(x, z)].source_hash += hash;
      }
    }
  }
  const std::uint64_t settings = recipe.hash();
  const CellBox cells = recipe.grid != nullptr ? recipe.grid_cells() : CellBox();
  const auto bake = [&](std::size_t begin, std::size_t end) {
    for (std::size_t number = begin; number < end; ++number) {
      const int x = surface.tiles.low_x + static_cast<int>(number) % surface.tiles_across();
      const int z = surface.tiles.low_z + static_cast<int>(number) / surface.tiles_across();
      Surface::Slot& slot = surface.slots[number];
      slot.source_hash = hash_combine(slot.source_hash, settings);
      const Surface::Slot* old = before != nullptr ? before->slot_at(x, z) : nullptr;
      if (old != nullptr && old->source_hash == slot.source_hash) {
        slot.bare = old->bare;
      } else if (recipe.grid != nullptr) {
        slot.bare = bake_grid_tile(surface, *recipe.grid, cells, solids, by_tile[number], x, z);
      } else if (!by_tile[number].empty()) {
        slot.bare = bake_mesh_tile(surface, recipe.mesh->max_slope, recipe.limits(), solids,
                                   by_tile[number], x, z);
      }
    }
  };
  if (auto* scheduler = world.services().find<Scheduler>()) {
    scheduler->parallel_for("nav.bake", surface.slots.size(), 8, bake);
  } else {
    bake(0, surface.slots.size());
  }
  return {};
}

FloorStamp stamp_of(const Surface& surface, const Affine& place, Vec3 half) {
  const Vec3 along = normalize(level(surface.inward(place.x)), {1, 0, 0});
  const Vec3 across{-along.z, 0, along.x};
  FloorStamp stamp{surface.inward(place.origin), {}, {along.x, along.z}};
  for (const Vec3 arm : {place.x * half.x, place.y * half.y, place.z * half.z}) {
    const Vec3 turned = surface.inward(arm);
    stamp.half += abs({dot(turned, along), turned.y, dot(turned, across)});
  }
  return stamp;
}

class Atlas final : public Subsystem {
 public:
  void save(World& /*world*/) override {}
  void restore(World& /*world*/) override {
    for (Watch& watch : watches_) {
      watch.stamp = 0;
    }
  }

  Result<std::span<const PlacedSurface>> refresh(World& world) {
    if (queries_.empty()) {
      for (const Type* type : {&type_of<NavMesh>(), &type_of<NavGrid>(), &type_of<NavArea>(),
                               &type_of<NavObstacle>(), &type_of<NavLink>()}) {
        queries_.push_back(*QueryBase::make(world, {{type, Term::Kind::with}}));
      }
    }
    std::vector<Entity> owners = queries_[meshes].entities();
    owners.append_range(queries_[grids].entities());
    std::ranges::sort(owners);
    placed_.resize(owners.size());
    watches_.resize(owners.size());
    for (std::size_t at = 0; at < owners.size(); ++at) {
      placed_[at].entity = owners[at];
      if (const Result<> made = refresh_one(world, placed_[at], watches_[at]); !made) {
        return fail(made.error()).within(entity_label(world, owners[at]));
      }
    }
    return placed_;
  }

 private:
  enum Kind : std::uint8_t { meshes, grids, areas, obstacles, links };

  struct Watch {
    std::uint64_t stamp = 0;
    std::uint64_t colliders = 0;
  };

  [[nodiscard]] std::vector<Entity> in_order(Kind kind) const {
    std::vector<Entity> entities = queries_[kind].entities();
    std::ranges::sort(entities);
    return entities;
  }

  std::vector<FloorStamp> gather_stamps(const World& world, Surface& surface) const {
    std::vector<FloorStamp> stamps;
    for (int digit = 1; digit <= (surface.is_grid ? 9 : 1); ++digit) {
      surface.areas.push_back({{}, static_cast<float>(digit)});
    }
    for (const Entity entity : in_order(areas)) {
      const NavArea& area = *world.get<NavArea>(entity);
      const auto known = std::ranges::find_if(surface.areas, [&](const AreaKind& kind) {
        return kind.name == area.name && kind.cost == area.cost;
      });
      stamps.push_back(stamp_of(surface, world_matrix(world, entity), area.half_extents));
      stamps.back().area = static_cast<std::uint32_t>(known - surface.areas.begin());
      if (known == surface.areas.end()) {
        surface.areas.push_back({area.name, area.cost});
      }
    }
    for (const Entity entity : in_order(obstacles)) {
      if (const NavObstacle& obstacle = *world.get<NavObstacle>(entity); obstacle.enabled) {
        const Affine place = world_matrix(world, entity);
        FloorStamp& stamp = stamps.emplace_back(stamp_of(surface, place, obstacle.half_extents));
        if (obstacle.radius > 0) {
          stamp = {stamp.center, {0, stamp.half.y, 0}, {1, 0}, obstacle.radius * length(place.x)};
        }
      }
    }
    surface.stamps_key = hash_bytes(std::as_bytes(std::span(stamps)));
    for (const AreaKind& kind : surface.areas) {
      surface.costs.push_back(kind.cost);
      surface.stamps_key = hash_plain(kind.cost, hash_text(kind.name.view(), surface.stamps_key));
    }
    return stamps;
  }

  std::vector<BakedLink> gather_links(const World& world, Surface& surface) const {
    std::vector<BakedLink> found;
    for (const Entity entity : in_order(links)) {
      if (const NavLink& link = *world.get<NavLink>(entity); link.open) {
        const Affine place = world_matrix(world, entity);
        found.push_back(
            {entity,
             {Spot{surface.inward(place.origin)}, Spot{surface.inward(place.point(link.end))}},
             link});
        const std::uint64_t own = hash_plain(place, hash_objects(type_of<NavLink>(), &link));
        surface.stamps_key = hash_combine(surface.stamps_key, hash_plain(entity, own));
      }
    }
    return found;
  }

  Result<> refresh_one(World& world, PlacedSurface& placed, Watch& watch) const {
    const Recipe recipe{world.get<NavMesh>(placed.entity), world.get<NavGrid>(placed.entity),
                        world_position(world, placed.entity)};
    const auto made = std::make_shared<Surface>();
    recipe.set_up(*made);
    made->ground_key = recipe.hash();
    if (recipe.uses_colliders()) {
      // A reload, which may change a collider's mesh, gives the world other services.
      const StaticFilter filter = recipe.filter();
      const std::uint64_t stamp = hash_combine(static_stamp(world, filter),
                                               hash_plain(&world.services(), made->ground_key));
      watch = {stamp, stamp == watch.stamp ? watch.colliders : static_hash(world, filter)};
      made->ground_key = hash_combine(made->ground_key, watch.colliders);
    }
    const std::vector<FloorStamp> stamps = gather_stamps(world, *made);
    std::vector<BakedLink> found = gather_links(world, *made);
    if (made->areas.size() > most_areas) {
      return fail("too_large", "there are more than {} kinds of NavArea", most_areas)
          .hint("Give more of them the same name and cost.");
    }
    const SurfaceShelf& shelf = *registry_of(world).find_shared<SurfaceShelf>();
    const auto has_ground = [&](const auto& one) {
      return one != nullptr && one->ground_key == made->ground_key;
    };
    if (!has_ground(placed.surface)) {
      const auto shelved = shelf.find(made->ground_key);
      placed.surface = shelved != nullptr ? shelved : placed.surface;
    }
    const Surface* before = placed.surface.get();
    if (!has_ground(before)) {
      ORRERY_TRY(bake_ground(world, recipe, *made, before));
    } else if (before->stamps_key == made->stamps_key) {
      return {};
    } else {
      made->tiles = before->tiles;
      for (const Surface::Slot& slot : before->slots) {
        made->slots.push_back({.bare = slot.bare, .source_hash = slot.source_hash});
      }
    }
    assemble(*made, stamps, std::move(found), before);
    placed.surface = made;
    shelf.keep(made);
    return {};
  }

  std::vector<QueryBase> queries_;
  std::vector<PlacedSurface> placed_;
  std::vector<Watch> watches_;
};

}  // namespace

Result<std::span<const PlacedSurface>> surfaces_of(World& world) {
  return world.subsystem<Atlas>().refresh(world);
}

const PlacedSurface* choose_surface(std::span<const PlacedSurface> surfaces, const NavAgent& agent,
                                    Vec3 position) {
  if (surfaces.size() == 1) {
    return surfaces.data();
  }
  const PlacedSurface* best = nullptr;
  float least = endless;
  for (const PlacedSurface& placed : surfaces) {
    if (placed.entity == agent.surface) {
      return &placed;
    }
    const Surface& surface = *placed.surface;
    const Vec3 at = surface.inward(position);
    const bool reaches = surface.tiles.has(surface.column_x(at.x) >> tile_shift,
                                           surface.column_z(at.z) >> tile_shift);
    const float spare = surface.radius - agent.radius;
    const float misfit = (spare > -1e-4F ? spare : 1000 - spare) + (reaches ? 0.0F : 10'000.0F);
    if (misfit < least) {
      least = misfit;
      best = &placed;
    }
  }
  return best;
}

AreaCosts costs_for(const Surface& surface, const NavAgent& agent, std::vector<float>& storage) {
  if (agent.costs.empty()) {
    return surface.costs;
  }
  storage = surface.costs;
  for (std::size_t area = 0; area < storage.size(); ++area) {
    for (const NavCost& own : agent.costs) {
      storage[area] =
          !own.area.empty() && own.area == surface.areas[area].name ? own.cost : storage[area];
    }
  }
  return storage;
}

void register_atlas(Registry& registry) {
  registry.shared<SurfaceShelf>();
}

}  // namespace orrery::nav
