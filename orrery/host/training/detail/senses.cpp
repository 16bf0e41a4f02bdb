#include <orrery/host/training/detail/senses.hpp>
#include <orrery/sim/gameplay/team.hpp>
#include <orrery/sim/physics/queries.hpp>
#include <orrery/world/assets/assets.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <orrery/world/scene/transform.hpp>
#include <orrery/world/sprites/sheet.hpp>
#include <orrery/world/sprites/tile_map.hpp>

#include <cfloat>
#include <cmath>

namespace orrery::training {
namespace {

using logic::Datum;
using logic::Sort;

float as_float(double number) {
  return static_cast<float>(std::clamp<double>(number, -FLT_MAX, FLT_MAX));
}

/// What is not there is 0. Returns where the next goes.
float* put_numbers(const Measure& measure, const Datum& value, float* out) {
  if (measure.width == 1) {
    *out = as_float(value.number_or(0));
  } else if (value.sort == Sort::vector) {
    std::memcpy(out, &value.vector, sizeof(float) * std::min(measure.width, 3U));
  } else {
    for (std::size_t part = 0; part < std::min<std::size_t>(measure.width, value.items().size());
         ++part) {
      out[part] = as_float(value.items()[part].as_number());
    }
  }
  return out + measure.width;
}

void put_about(Standpoint& standpoint, const Sensor& sensor, Entity entity, float* out) {
  for (const Measure& measure : sensor.values) {
    out = put_numbers(measure, standpoint.value(measure, entity), out);
  }
}

void sense_values(Standpoint& standpoint, const Sensor& sensor, float* out) {
  if (!sensor.subject.formula) {
    for (const Measure& measure : sensor.values) {
      out = put_numbers(measure, standpoint.value(measure), out);
    }
    return;
  }
  const std::optional<Vec3> here = logic::place_of(standpoint.world, standpoint.context.self);
  std::vector<std::pair<float, Entity>> found;
  for (const Datum all = standpoint.value(sensor.subject); const Value& item : all.items()) {
    if (const std::optional<Vec3> place = logic::place_of(standpoint.world, item.as_entity())) {
      found.emplace_back(here ? length(*place - *here) : 0, item.as_entity());
    }
  }
  std::ranges::stable_sort(found, {}, &std::pair<float, Entity>::first);
  for (std::size_t row = 0; row < std::min<std::size_t>(found.size(), sensor.shape[0]); ++row) {
    out[row * sensor.shape[1]] = 1;
    put_about(standpoint, sensor, found[row].second, out + row * sensor.shape[1] + 1);
  }
}

/// An agent does not sense its own body.
QueryFilter filter_for(const Standpoint& standpoint, const Names& mask, bool flat) {
  const Entity self = standpoint.context.self;
  return {.mask = mask,
          .ignore = standpoint.world.alive(self) ? subtree_of(standpoint.world, self)
                                                 : std::vector<Entity>(),
          .flat = flat};
}

Result<> sense_rays(Standpoint& standpoint, const Sensor& sensor, const RaysEntry& rays,
                    float* out) {
  World& world = standpoint.world;
  const std::optional<Vec3> from = logic::place_of(world, standpoint.value(sensor.subject));
  if (!from) {
    return {};
  }
  const Entity self = standpoint.context.self;
  const Affine pose = world.alive(self) ? world_matrix(world, self) : Affine();
  const Datum given = standpoint.value(sensor.toward);
  const Vec3 ahead = rays.flat ? Vec3{1, 0, 0} : Vec3{0, 0, -1};
  const Vec3 middle =
      normalize(given.sort == Sort::vector ? given.vector : pose.direction(ahead), ahead);
  const Vec3 axis = rays.flat ? Vec3{0, 0, 1} : normalize(rays.axis);
  PhysicsQuery ray{.position = *from,
                   .distance = rays.distance,
                   .filter = filter_for(standpoint, rays.mask, rays.flat)};
  ray.filter.triggers = rays.triggers;
  for (std::uint32_t number = 0; number < rays.count; ++number, out += sensor.shape[1]) {
    const float part = (static_cast<float>(number) + 0.5F) / static_cast<float>(rays.count);
    ray.direction = Quat::from_axis_angle(axis, (part - 0.5F) * rays.spread) * middle;
    ORRERY_TRY_ASSIGN(const std::vector<PhysicsHit> hits, query_physics(world, ray));
    out[0] = hits.empty() ? 1 : std::clamp(hits[0].distance / rays.distance, 0.0F, 1.0F);
    if (!hits.empty()) {
      put_about(standpoint, sensor, hits[0].entity, out + 1);
    }
  }
  return {};
}

/// From a grid's cells, whose first is at its top left, to the world.
struct GridFrame {
  Vec3 corner;
  Vec3 right;  ///< These two are a metre long.
  Vec3 down;

  [[nodiscard]] Vec3 middle(std::uint32_t column, std::uint32_t row, float cell) const {
    return corner +
           (right * (static_cast<float>(column) + 0.5F) + down * (static_cast<float>(row) + 0.5F)) *
               cell;
  }
};

bool accepts_layer(const Names& mask, const SharedString& layer) {
  const std::string_view name = layer.empty() ? "default" : layer.view();
  bool accepted = std::ranges::all_of(
      mask, [](const SharedString& entry) { return entry.view().starts_with('!'); });
  for (const SharedString& entry : mask) {
    if (entry.view().starts_with('!') && entry.view().substr(1) == name) {
      return false;
    }
    accepted |= entry.view() == name;
  }
  return accepted;
}

/// A tile map's colliders are hollow outlines, so no query finds what is inside them.
void mark_tiles(World& world, const GridEntry& grid, const Names& mask, const GridFrame& frame,
                float* out) {
  for (const Entity entity : Query<With<TileMap>>(world).entities()) {
    const TileMap& map = *world.get<TileMap>(entity);
    if (!map.collision || !accepts_layer(mask, map.physics_layer)) {
      continue;
    }
    std::vector<std::shared_ptr<const Sheet>> sheets;
    for (const AssetRef& set : map.tile_sets) {
      sheets.push_back(load_sheet(world.services().get<Assets>(), set.path.view()));
    }
    const Affine into = inverse(world_matrix(world, entity));
    const auto index = [](float place) {
      constexpr float beyond = furthest_cell + 1;
      return static_cast<std::int32_t>(std::fmin(std::fmax(std::floor(place), -beyond), beyond));
    };
    for (std::uint32_t cell = 0; cell < grid.width * grid.height; ++cell) {
      const Vec3 at = into.point(frame.middle(cell % grid.width, cell / grid.width, grid.cell));
      const Tile tile = map.at({index(at.x / map.cell_size.x), index(at.y / map.cell_size.y)});
      const SheetFrame* shown =
          tile && tile.set() < sheets.size() ? sheets[tile.set()]->find(tile.frame()) : nullptr;
      out[cell] = shown != nullptr && shown->collides() ? 1 : out[cell];
    }
  }
}

Result<> mark_solids(Standpoint& standpoint, const GridEntry& grid, const ChannelEntry& channel,
                     const GridFrame& frame, float* out) {
  // A little less than a cell, so that what only touches one is not in it.
  const float half = 0.49F * grid.cell;
  PhysicsQuery box{.filter = filter_for(standpoint, channel.mask, grid.flat)};
  if (grid.flat) {
    box.shape_2d.emplace().size = {2 * half, 2 * half};
    box.rotation = Quat::from_axis_angle({0, 0, 1}, math::atan2(frame.right.y, frame.right.x));
  } else {
    box.shape.emplace().half_extents = {half, half, half};
    box.rotation = Quat::look_along(-frame.down);
  }
  for (std::uint32_t row = 0; row < grid.height; ++row) {
    for (std::uint32_t column = 0; column < grid.width; ++column) {
      box.position = frame.middle(column, row, grid.cell);
      ORRERY_TRY_ASSIGN(const auto hits, query_physics(standpoint.world, box));
      out[row * grid.width + column] = hits.empty() ? 0 : 1;
    }
  }
  if (grid.flat) {
    mark_tiles(standpoint.world, grid, channel.mask, frame, out);
  }
  return {};
}

Result<> sense_grid(Standpoint& standpoint, const Sensor& sensor, const GridEntry& grid,
                    float* out) {
  const std::optional<Vec3> center =
      logic::place_of(standpoint.world, standpoint.value(sensor.subject));
  if (!center) {
    return {};
  }
  const Vec3 normal = grid.flat ? Vec3{0, 0, 1} : Vec3{0, 1, 0};
  const Vec3 usual = grid.flat ? Vec3{0, 1, 0} : Vec3{0, 0, -1};
  const Datum given = standpoint.value(sensor.toward);
  const Vec3 top = given.sort == Sort::vector
                       ? normalize(given.vector - normal * dot(given.vector, normal), usual)
                       : usual;
  const Vec2 size{static_cast<float>(grid.width), static_cast<float>(grid.height)};
  GridFrame frame{.right = cross(top, normal), .down = -top};
  frame.corner = *center - (frame.right * size.x + frame.down * size.y) * (grid.cell / 2);
  for (std::size_t number = 0; number < sensor.channels.size(); ++number) {
    float* cells = out + number * grid.width * grid.height;
    const Channel& channel = sensor.channels[number];
    if (grid.channels[number].solid) {
      ORRERY_TRY(mark_solids(standpoint, grid, grid.channels[number], frame, cells));
    }
    for (const Datum all = standpoint.value(channel.of); const Value& item : all.items()) {
      const std::optional<Vec3> place = logic::place_of(standpoint.world, item.as_entity());
      const Vec3 way = (place.value_or(Vec3()) - frame.corner) / grid.cell;
      if (const Vec2 at{dot(way, frame.right), dot(way, frame.down)};
          place && at.x >= 0 && at.y >= 0 && at.x < size.x && at.y < size.y) {
        float& cell =
            cells[static_cast<std::size_t>(at.y) * grid.width + static_cast<std::size_t>(at.x)];
        cell = as_float(cell + (channel.value.formula
                                    ? standpoint.value(channel.value, item.as_entity()).number_or(0)
                                    : 1));
      }
    }
  }
  return {};
}

Result<> sense_one(Standpoint& standpoint, const Sensor& sensor, std::span<float> out) {
  const ObservationEntry& entry = sensor.entry;
  std::ranges::fill(out, 0);
  if (entry.rays || entry.grid) {
    const Result<> sensed = entry.rays ? sense_rays(standpoint, sensor, *entry.rays, out.data())
                                       : sense_grid(standpoint, sensor, *entry.grid, out.data());
    if (!sensed) {
      return fail(sensed.error())
          .within(format_text("the observation '{}'", entry.name.view()))
          .in_file(standpoint.task.book.path);
    }
  } else {
    sense_values(standpoint, sensor, out.data());
  }
  if (entry.low || entry.high) {
    for (float& number : out) {
      number = std::clamp(number, entry.low.value_or(-FLT_MAX), entry.high.value_or(FLT_MAX));
    }
  }
  return {};
}

}  // namespace

Standpoint::Standpoint(const Task& of, World& in, std::size_t as)
    : task(of), world(in), agent(as), context{.world = in, .live_world = &in} {
  for (const auto& [name, initial] : task.default_options.members()) {
    const Value* given = world.resource<Episode>().options.find(name.view());
    context.locals.push_back(Datum::of(given != nullptr ? *given : initial));
  }
  refresh();
}

void Standpoint::refresh() {
  if (!world.alive(context.self)) {
    context.self = {};
    context.self = value(task.agents[agent].entity).as_entity();
  }
}

void Standpoint::set_subject(Datum subject) {
  context.locals.resize(task.file.options.size());
  context.locals.push_back(std::move(subject));
}

Datum Standpoint::value(const Measure& measure, Datum subject) {
  set_subject(std::move(subject));
  return value(measure);
}

World& Outlook::of(const Task& task, World& world, std::size_t agent) {
  if (!task.file.fog) {
    return world;
  }
  if (const Entity self = Standpoint(task, world, agent).context.self; world.alive(self)) {
    team_ = team_of(world, self);
  }
  return veil_.seen_by(world, team_);
}

Result<> sense(Standpoint& standpoint, Readings& readings, std::size_t row) {
  const Task& task = standpoint.task;
  for (std::size_t number = 0; number < task.sensors.size(); ++number) {
    const Sensor& sensor = task.sensors[number];
    if (sensor.agents[standpoint.agent] && !sensor.entry.image) {
      ORRERY_TRY(
          sense_one(standpoint, sensor,
                    {reinterpret_cast<float*>(&readings.observations[number][row * sensor.bytes]),
                     sensor.bytes / sizeof(float)}));
    }
  }
  std::size_t at = row * task.info.size();
  for (const auto& [name, measure] : task.info) {
    readings.info[at++] = standpoint.value(measure).number_or(0);
  }
  at = row * task.mask_width;
  for (const Control& control : task.controls) {
    for (const Choice& choice : control.choices) {
      readings.masks[at++] = standpoint.holds(choice.allowed) ? 1 : 0;
    }
  }
  return {};
}

}  // namespace orrery::training
