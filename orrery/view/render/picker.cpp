#include <orrery/view/render/detail/sprite_sight.hpp>
#include <orrery/view/render/detail/terrain/terrain_sight.hpp>
#include <orrery/view/render/picker.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/scene/transform.hpp>

#include <algorithm>

namespace orrery {
namespace {

class SightLine {
 public:
  SightLine(const Viewpoint& viewpoint, const detail::Lens& lens, Vec2 pixel) {
    const Vec2 aside = lens.aside(pixel);
    const bool parallel = viewpoint.camera.orthographic();
    origin_ =
        viewpoint.position + viewpoint.rotation * (parallel ? Vec3{aside.x, aside.y, 0} : Vec3());
    const Vec3 way = viewpoint.rotation * (parallel ? Vec3{0, 0, -1} : Vec3{aside.x, aside.y, -1});
    const auto invert = [](float part) { return std::abs(part) > 1e-12F ? 1 / part : 1e12F; };
    per_metre_ = {invert(way.x), invert(way.y), invert(way.z)};
  }

  [[nodiscard]] bool meets(const Bounds& box) const {
    const Vec3 a = (box.low - origin_) * per_metre_;
    const Vec3 b = (box.high - origin_) * per_metre_;
    const Vec3 in = min(a, b);
    const Vec3 out = max(a, b);
    return std::max({in.x, in.y, in.z, 0.0F}) <= std::min({out.x, out.y, out.z}) && !box.empty();
  }

 private:
  Vec3 origin_;
  Vec3 per_metre_;
};

/// With room for rounding, which a flat mesh has none of by itself.
Bounds roomy_box(const detail::PlacedMesh& placed) {
  const Bounds box = placed.matrix * placed.asset.mesh().bounds;
  const float room = 1e-4F * (1 + length(box.center()) + length(box.half_extents()));
  const Vec3 margin{room, room, room};
  return is_finite(margin) ? Bounds{box.low - margin, box.high + margin} : Bounds();
}

}  // namespace

void Picker::follow(const WorldView& world) {
  const void* assets = world.services().find<Assets>();
  std::map<std::uint64_t, Page> old = std::exchange(pages_, {});
  if (std::exchange(assets_, assets) != assets) {
    old.clear();
  }
  Query<const MeshRenderer, const WorldTransform>(world).each_chunk([&](const Chunk& chunk) {
    const std::array stamps{chunk.entities_stamp(), chunk.stamp<MeshRenderer>(),
                            chunk.stamp<WorldTransform>()};
    if (auto kept = old.extract(chunk.key()); kept && kept.mapped().stamps == stamps) {
      pages_.insert(std::move(kept));
      return;
    }
    Page& page = pages_[chunk.key()] = {stamps};
    for (const Entity entity : chunk.entities()) {
      if (const auto placed = detail::placed_mesh(world, entity)) {
        page.entities.push_back(entity);
        page.bounds.include(page.boxes.emplace_back(roomy_box(*placed)));
      }
    }
  });
}

std::optional<Hit> Picker::pick(const WorldView& world, const Viewpoint& viewpoint, rhi::Size size,
                                Vec2 pixel) {
  follow(world);
  const detail::Lens lens(viewpoint, size);
  const SightLine line(viewpoint, lens, pixel);
  detail::Tracer tracer(lens, {.first = pixel});
  for (const auto& [key, page] : pages_) {
    for (std::size_t i = 0; i < page.boxes.size() && (i > 0 || line.meets(page.bounds)); ++i) {
      if (line.meets(page.boxes[i])) {
        tracer.add(*detail::placed_mesh(world, page.entities[i]));
      }
    }
  }
  trace_sprites(tracer, world, viewpoint, size);
  return detail::hit_of(with_terrain(tracer, {.first = pixel}, world, viewpoint, size)[0],
                        viewpoint);
}

std::vector<Entity> Picker::enclosed(const WorldView& world, const Viewpoint& viewpoint,
                                     rhi::Size size, Vec2 low, Vec2 high) {
  follow(world);
  const detail::Lens lens(viewpoint, size);
  const auto inside = [&](Vec3 corner) {
    const Vec3 own = lens.from_world.point(corner);
    const Vec2 at = lens.pixel(own);
    return own.z < 0 && at.x >= low.x && at.x <= high.x && at.y >= low.y && at.y <= high.y;
  };
  std::vector<Entity> found;
  for (const auto& [key, page] : pages_) {
    for (const auto [entity, box] : std::views::zip(page.entities, page.boxes)) {
      if (!box.empty() && std::ranges::all_of(detail::corners_of(box), inside)) {
        found.push_back(entity);
      }
    }
  }
  const std::vector<Entity> flat = detail::flat_entities(world);
  for (const auto [entity, box] : std::views::zip(flat, detail::sprite_boxes(world, flat))) {
    if (!box.empty() && std::ranges::all_of(detail::corners_of(box), inside)) {
      found.push_back(entity);
    }
  }
  std::ranges::sort(found);
  found.erase(std::ranges::unique(found).begin(), found.end());
  return found;
}

Bounds Picker::bounds(const WorldView& world) {
  follow(world);
  Bounds all = detail::terrain_box(world);
  for (const auto& [key, page] : pages_) {
    all.include(page.bounds);
  }
  for (const Bounds& box : detail::sprite_boxes(world, detail::flat_entities(world))) {
    all.include(box);
  }
  return all;
}

}  // namespace orrery
