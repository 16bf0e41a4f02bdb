#include <orrery/sim/nav/detail/atlas.hpp>
#include <orrery/sim/nav/detail/route.hpp>
#include <orrery/sim/nav/queries.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/overlay/overlay.hpp>
#include <orrery/world/scene/transform.hpp>

namespace orrery {
namespace {

using namespace nav;

constexpr std::size_t most_nav_lines = 60'000;
constexpr Color wall_color{0.05F, 0.75F, 1, 1};
constexpr Color seam_color{0.05F, 0.3F, 0.5F, 0.6F};
constexpr Color area_color{1, 0.4F, 0.05F, 1};
constexpr Color link_color{0.9F, 0.2F, 1, 1};
constexpr Color path_color{0.2F, 1, 0.2F, 1};
constexpr Color lost_color{1, 0.1F, 0.1F, 1};

struct NavPen {
  Overlay& overlay;
  const Surface* surface;

  /// In the surface's space.
  void line(Vec3 from, Vec3 to, Color color) const {
    const Vec3 lift{0, 0.06F, 0};
    if (overlay.lines.size() < most_nav_lines) {
      overlay.lines.push_back({outward(from + lift), outward(to + lift), color});
    }
  }

  [[nodiscard]] Vec3 outward(Vec3 v) const { return surface != nullptr ? surface->outward(v) : v; }

  /// One line for each stretch of a patch's side that has one colour and one slope.
  void edge(std::uint32_t number, int side) const {
    const Patch& patch = surface->patches[number];
    const CellBox& box = patch.box;
    const bool faces_x = side % 2 == 0;
    const int fixed = std::array{box.high_x, box.high_z, box.low_x, box.low_z}[side];
    const int last = faces_x ? box.high_z : box.high_x;
    const auto cell = [&](int at) {
      return Spot{{}, faces_x ? fixed : at, faces_x ? at : fixed, number};
    };
    const auto height = [&](int at) {
      return surface->cell_height(number, cell(at).x, cell(at).z);
    };
    const auto color = [&](int at) {
      const Spot next = surface->beside(cell(at), side);
      return !next                                             ? &wall_color
             : surface->patches[next.patch].area != patch.area ? &area_color
                                                               : &seam_color;
    };
    const auto point = [&](int at, float y) {
      const int across = side < 2 ? fixed + 1 : fixed;
      return faces_x ? Vec3{surface->edge_x(across), y, surface->edge_z(at)}
                     : Vec3{surface->edge_x(at), y, surface->edge_z(across)};
    };
    for (int at = faces_x ? box.low_z : box.low_x, first = at; at <= last; ++at) {
      if (at == last || color(at + 1) != color(first) ||
          math::abs(height(at + 1) - height(at) - height(first + 1) + height(first)) > 0.02F) {
        if (color(first) == &wall_color || side < 2) {
          line(point(first, height(first)), point(at + 1, height(at)), *color(first));
        }
        first = at + 1;
      }
    }
  }

  void link(Vec3 from, Vec3 to, const NavLink& kind) const {
    const float rise = kind.kind == NavLinkKind::jump ? length(to - from) : 0;
    Vec3 last = from;
    for (int piece = 1; piece <= 12; ++piece) {
      const float done = static_cast<float>(piece) / 12;
      const Vec3 next = lerp(from, to, done) + Vec3{0, rise * done * (1 - done), 0};
      line(last, next, link_color);
      last = next;
    }
    const Vec3 back = normalize(level(from - to)) * 0.3F;
    for (const float side : {0.5F, -0.5F}) {
      const Vec3 barb = back + Vec3{-back.z, 0, back.x} * side;
      line(to, to + barb, link_color);
      line(from, kind.both_ways ? from - barb : from, link_color);
    }
  }

  void path(Vec3 position, const NavProgress& progress) const {
    const auto inward = [&](Vec3 v) { return surface != nullptr ? surface->inward(v) : v; };
    std::vector<Vec3> points{inward(position)};
    for (std::size_t next = progress.next; next < progress.path.size(); ++next) {
      const Vec3 corner = inward(progress.path[next].point);
      const bool walks = surface != nullptr && !progress.path[next].link;
      const Spot from = walks ? surface->under(points.back()) : Spot();
      if (const Spot to = from ? surface->under(corner) : Spot()) {
        drape(*surface, from, to, points);
      } else {
        points.push_back(corner);
      }
    }
    for (std::size_t at = 1; at < points.size(); ++at) {
      line(points[at - 1], points[at],
           progress.status == NavStatus::unreachable ? lost_color : path_color);
    }
  }
};

}  // namespace

Result<> draw_navigation(World& world, const NavDebug& wanted, Overlay& overlay) {
  ORRERY_TRY_ASSIGN(const auto surfaces, surfaces_of(world));
  if (wanted.paths) {
    Query<const NavAgent, const NavProgress>(world).each([&](Entity entity, const NavAgent& agent,
                                                             const NavProgress& progress) {
      const Vec3 position = world_position(world, entity);
      const PlacedSurface* placed = choose_surface(surfaces, agent, position);
      NavPen{overlay, placed != nullptr ? placed->surface.get() : nullptr}.path(position, progress);
    });
  }
  for (const PlacedSurface& placed : surfaces.first(wanted.surfaces ? surfaces.size() : 0)) {
    const NavPen pen{overlay, placed.surface.get()};
    for (const BakedLink& link : pen.surface->links) {
      pen.link(link.ends[0].position, link.ends[1].position, link.link);
    }
    for (std::uint32_t edge = 0;
         edge < pen.surface->patches.size() * 4 && overlay.lines.size() < most_nav_lines; ++edge) {
      pen.edge(edge / 4, static_cast<int>(edge % 4));
    }
  }
  return {};
}

}  // namespace orrery
