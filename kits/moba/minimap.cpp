#include <orrery/sim/gameplay/cameras.hpp>
#include <orrery/world/gui/widget.hpp>

#include <kits/moba/detail/brush.hpp>
#include <kits/moba/detail/parts.hpp>
#include <kits/moba/hero.hpp>
#include <kits/moba/lanes.hpp>
#include <kits/moba/minimap.hpp>
#include <kits/moba/objectives.hpp>
#include <kits/moba/seats.hpp>

namespace orrery::moba {
namespace {

constexpr int shroud_steps = 40;
/// A radius in pixels that makes any box a disc.
constexpr float fully_round = 1000;

struct Chart {
  Brush brush;
  Vec2 half;
  float pixels_a_metre = 1;
  Entity own_hero;

  [[nodiscard]] Vec2 at(Vec3 place) const {
    return {std::clamp(place.x / half.x / 2 + 0.5F, 0.0F, 1.0F),
            std::clamp(place.z / half.y / 2 + 0.5F, 0.0F, 1.0F)};
  }

  void spot(Vec3 place, float radius, Color color, float corner = fully_round) const {
    const Vec3 reach{radius, 0, radius};
    brush.box(at(place - reach), at(place + reach), color,
              std::min(corner, radius * pixels_a_metre));
  }

  void path(std::span<const Vec3> points, Color color, float width) const {
    for (std::size_t i = 1; i < points.size(); ++i) {
      brush.line(at(points[i - 1]), at(points[i]), color, width * pixels_a_metre);
    }
  }
};

/// As one box for each run of dark cells.
void paint_shroud(const Chart& chart) {
  const Overlay::Shroud& shroud = chart.brush.overlay.shroud;
  if (shroud.light.empty() || shroud.columns == 0) {
    return;
  }
  const auto edge = [](int step) { return static_cast<float>(step) / shroud_steps; };
  const auto cell = [&](int step, float half, float low, std::size_t count) {
    const float along = ((edge(step) + edge(step + 1) - 1) * half - low) / shroud.cell_size;
    return std::min(static_cast<std::size_t>(std::max(along, 0.0F)), count - 1);
  };
  for (int row = 0; row < shroud_steps; ++row) {
    const std::size_t first = shroud.columns * cell(row, chart.half.y, shroud.low.y,
                                                    shroud.light.size() / shroud.columns);
    for (int column = 0, start = 0; column <= shroud_steps; ++column) {
      if (column == shroud_steps ||
          shroud.light[first + cell(column, chart.half.x, shroud.low.x, shroud.columns)] > 220) {
        chart.brush.box({edge(start), edge(row)}, {edge(column), edge(row + 1)},
                        {0, 0, 0.005F, 0.6F});
        start = column + 1;
      }
    }
  }
}

void paint_units(const Chart& chart, const WorldView& world, const Type& kind, float radius) {
  const bool square = &kind == &type_of<Building>();
  for (const Entity entity : QueryBase::make(world, {{&kind, Term::Kind::with}})->entities()) {
    if (!is_living(world, entity)) {
      continue;
    }
    const TeamKind* team = find_kind(gameplay_file(world).teams, team_of(world, entity).view());
    const Vec3 place = world_position(world, entity);
    if (radius > 1) {
      chart.spot(place, radius + 0.6F,
                 entity == chart.own_hero ? Color{1, 1, 1, 1} : Color{0, 0, 0, 1},
                 square ? 1 : fully_round);
    }
    chart.spot(place, radius, team != nullptr ? team->color : Color(), square ? 1 : fully_round);
  }
}

Result<> paint_minimaps(World& world, Overlay& overlay) {
  const WorldView& view = world;
  Query<const Minimap, const UiWidget>(view).each(
      [&](Entity entity, const Minimap& map, const UiWidget& widget) {
        const Chart chart{{overlay, entity},
                          map.half_extents,
                          std::max(widget.size.x, 100.0F) / map.half_extents.x / 2,
                          hero_shown_by(view, entity)};
        chart.brush.box({0, 0}, {1, 1}, map.ground);
        Query<const MinimapMark>(view).each([&](Entity one, const MinimapMark& mark) {
          chart.path(mark.points.view(), mark.color, mark.radius * 2);
          if (mark.points.empty()) {
            chart.spot(world_position(view, one), mark.radius, mark.color);
          }
        });
        Query<const Lane>(view).each(
            [&](const Lane& lane) { chart.path(lane.points.view(), map.lanes, 4); });
        paint_shroud(chart);
        Query<const TopDownCamera>(view).each([&](const TopDownCamera& camera) {
          const Vec3 along{camera.distance * 0.7F, 0, 0};
          const Vec3 down{0, 0, camera.distance * 0.45F};
          const Vec3 focus = camera.focus;
          const Vec3 corners[] = {focus - along - down, focus + along - down, focus + along + down,
                                  focus - along + down, focus - along - down};
          chart.path(corners, {1, 1, 1, 0.6F}, 1 / chart.pixels_a_metre);
        });
        paint_units(chart, view, type_of<Creep>(), 0.8F);
        paint_units(chart, view, type_of<Monster>(), 1.3F);
        paint_units(chart, view, type_of<Building>(), 1.6F);
        paint_units(chart, view, type_of<Hero>(), 2.2F);
      });
  return {};
}

}  // namespace

void describe(Describer<Minimap>& type) {
  type.name("Minimap", "Paints lanes, marks, fog and units into its widget, with -Z at the top.");
  type.field("half_extents", &Minimap::half_extents, "Along X and Z, around the origin.")
      .unit("m")
      .range(1, 1e6);
  type.field("ground", &Minimap::ground, "Its background.");
  type.field("lanes", &Minimap::lanes, "Their colour.");
}

void describe(Describer<MinimapMark>& type) {
  type.name("MinimapMark", "Shows a piece of the landscape on each Minimap.");
  type.field("color", &MinimapMark::color, "Of its disc or line.");
  type.field("radius", &MinimapMark::radius, "Likewise.").unit("m").at_least(0);
  type.field("points", &MinimapMark::points, "With these, it is a line through them.").unit("m");
}

void register_minimap(Registry& registry) {
  registry.add_component<Minimap>().sent_to(Audience::everyone).needs<UiWidget>();
  registry.add_component<MinimapMark>().sent_to(Audience::everyone).needs<Transform>();
  // Its name puts it after the painter of the fog, whose shroud it reads.
  registry.add_painter("moba.minimap", paint_minimaps);
}

}  // namespace orrery::moba
