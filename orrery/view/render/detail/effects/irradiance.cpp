#include <orrery/view/render/detail/effects/irradiance.hpp>
#include <orrery/view/render/detail/lighting.hpp>
#include <orrery/view/render/detail/local_lights.hpp>

#include <bit>
#include <cmath>

namespace orrery::detail {
namespace {

constexpr std::uint32_t plane_map_side = 16;  // These two are as in volume.wgsl.
constexpr std::uint32_t plane_maps_across = 128;
constexpr std::uint32_t probe_bytes = 48;
constexpr float most_probes_a_volume = 4096;
constexpr std::uint32_t most_probes = 32768;
constexpr std::size_t most_lamps_a_volume = 64;
/// At each turn, a probe takes this much of its new light for each frame since its last.
constexpr float share_a_frame = 0.25F;
constexpr std::uint32_t rounds_to_settle = 60;
/// A fresh volume's first bounces take few rays, since the later ones smooth them.
constexpr std::array<std::uint32_t, 8> fresh_strides{6, 6, 6, 6, 6, 6, 1, 1};

/// irradiance.wgsl
struct GpuVolumes {
  std::array<GpuVolume, 16> list;
  std::uint32_t count = 0;
};

/// probe_job.wgsl
struct GpuProbeJob {
  GpuVolume volume;
  IndexRun probes;
  std::uint32_t rays = 0;
  std::uint32_t stride = 1;
  IndexRun lights;
  float share = 1;
  float bounce = 1;
};

GpuVolume lay_out(const Placed<IrradianceVolume>& placed) {
  GpuVolume volume{.region = GpuRegion::of(placed.place, placed.value.size),
                   .intensity = placed.value.intensity};
  const Vec3 size = volume.region.half() * 2;
  Vec3 counts;
  float spacing = placed.value.spacing;
  do {
    counts = max(
        {std::round(size.x / spacing), std::round(size.y / spacing), std::round(size.z / spacing)},
        {1, 1, 1});
    spacing *= 1.05F;
  } while (counts.x * counts.y * counts.z > most_probes_a_volume);
  volume.counts = {static_cast<std::uint32_t>(counts.x), static_cast<std::uint32_t>(counts.y),
                   static_cast<std::uint32_t>(counts.z)};
  volume.cell = {size.x / counts.x, size.y / counts.y, size.z / counts.z};
  // Levels are built on round numbers, and a probe that lay in a surface would see both its sides.
  volume.region.center +=
      Vec3{0.007F, 0.011F, 0.009F} * std::min({volume.cell.x, volume.cell.y, volume.cell.z});
  return volume;
}

Box reach_of(const GpuVolume& volume) {
  return volume.region.box(length(volume.cell) / 2);
}

/// The nearest to `eye`, and of those the finest first.
Uniform list_volumes(Frame& frame, std::vector<GpuVolume> all, Vec3 eye) {
  GpuVolumes volumes;
  std::ranges::stable_sort(all, {},
                           [&](const GpuVolume& it) { return distance_to(it.region.box(), eye); });
  all.resize(std::min(all.size(), volumes.list.size()));
  std::ranges::sort(all, {},
                    [](const GpuVolume& it) { return std::pair(length(it.cell), it.first); });
  std::ranges::copy(all, volumes.list.begin());
  volumes.count = static_cast<std::uint32_t>(all.size());
  return frame.uniform(volumes);
}

IndexRun add_lamps(std::vector<GpuLight>& table, const Scene& scene, const Box& box) {
  std::vector<std::pair<float, const PlacedLight*>> ranked;
  for (const PlacedLight& light : scene.lights) {
    // It may light a wall that the volume only sees.
    const float distance = distance_to(box, light.position);
    if (distance < 2 * light.range && light.color != Vec3()) {
      ranked.emplace_back((1 + distance * distance) / length(light.color), &light);
    }
  }
  std::ranges::sort(ranked);
  const IndexRun run{static_cast<std::uint32_t>(table.size()),
                     static_cast<std::uint32_t>(std::min(ranked.size(), most_lamps_a_volume))};
  for (const auto& [rank, light] : std::span(ranked).first(run.count)) {
    table.push_back(to_gpu(*light, {}));
    table.back().shadow_map = light->shadows ? 0 : -1;
  }
  return run;
}

}  // namespace

Result<> Irradiance::make_room(const ProbeWork& work) {
  std::vector<Kept> wanted;
  for (const Placed<IrradianceVolume>& placed : work.scene.volumes) {
    if (is_finite(placed.place.scale() * placed.value.size + placed.place.origin)) {
      wanted.push_back({placed.entity, lay_out(placed)});
    }
  }
  std::ranges::stable_sort(wanted, {},
                           [&](const Kept& it) { return work.distance(it.volume.region.box()); });
  std::uint32_t total = 0;
  wanted.erase(
      std::ranges::find_if(
          wanted, [&](const Kept& it) { return (total += it.volume.probes()) > most_probes; }),
      wanted.end());

  // A volume keeps its probes while it keeps its grid. If it moves, they only have to settle again.
  std::erase_if(kept_, [&](Kept& kept) {
    const auto same = std::ranges::find(wanted, kept.entity, &Kept::entity);
    if (same == wanted.end() || same->volume.counts != kept.volume.counts) {
      return true;
    }
    same->volume.first = kept.volume.first;
    kept.looks += same->volume.region != kept.volume.region ? 1 : 0;
    version_ += same->volume.intensity != kept.volume.intensity ? 1 : 0;
    kept.volume = same->volume;
    wanted.erase(same);
    return false;
  });
  for (Kept& added : wanted) {
    auto before = kept_.begin();
    for (;
         before != kept_.end() && before->volume.first < added.volume.first + added.volume.probes();
         ++before) {
      added.volume.first = before->volume.first + before->volume.probes();
    }
    if (added.volume.first + added.volume.probes() <= most_probes) {
      kept_.insert(before, added);
    }
  }
  const std::uint32_t end =
      kept_.empty() ? 1 : kept_.back().volume.first + kept_.back().volume.probes();
  const std::uint32_t rows = std::bit_ceil(divide_up(end, plane_maps_across));
  Frame& frame = work.frame;
  ORRERY_TRY_ASSIGN(const bool empty,
                    planes_.fit(frame.device, frame.filtered("probe planes", scene_format,
                                                             {plane_maps_across * plane_map_side,
                                                              rows * plane_map_side})));
  ORRERY_TRY(
      light_.reserve(frame.device, std::uint64_t{probe_bytes} * rows * plane_maps_across, true));
  for (Kept& kept : kept_) {
    kept.ready &= !empty;
  }
  return {};
}

std::vector<Irradiance::Turn> Irradiance::plan_turns(const ProbeWork& work) {
  std::vector<Turn> turns;
  Kept* next = nullptr;
  float urgency = 0;
  for (Kept& kept : kept_) {
    if (!work.sees(reach_of(kept.volume))) {
      continue;
    }
    if (std::exchange(kept.looks, work.looks) != work.looks) {
      kept.rounds_left = rounds_to_settle;
    }
    if (!kept.ready || (work.at_once && kept.rounds_left > 0)) {
      kept = {.entity = kept.entity, .volume = kept.volume, .looks = kept.looks};
      turns.push_back({&kept, {0, kept.volume.probes()}, 1, true});
    } else if (kept.rounds_left > 0) {
      const float own =
          static_cast<float>(++kept.frames_waited) / (1 + work.distance(kept.volume.region.box()));
      next = own >= urgency ? &kept : next;
      urgency = std::max(urgency, own);
    }
  }
  // A pass of rays lasts as long as its slowest, however few they are. So a frame has just one.
  if (turns.empty() && next != nullptr) {
    const std::uint32_t all = next->volume.probes();
    const std::uint32_t parts = divide_up(all, work.frame.settings.finest ? 512 : 256);
    const IndexRun probes{next->next_probe,
                          std::min(divide_up(all, parts), all - next->next_probe)};
    const auto frames = static_cast<float>(parts * std::exchange(next->frames_waited, 0));
    turns.push_back({next, probes, std::min(share_a_frame * frames, 1.0F)});
    next->next_probe = (next->next_probe + probes.count) % all;
    next->rounds_left -= next->next_probe == 0 ? 1 : 0;
  }
  return turns;
}

Uniform Irradiance::volumes_for_bounces(Frame& frame, const Kept& own) const {
  std::vector<GpuVolume> all;
  for (const Kept& kept : kept_) {
    // One that has no light yet counts as dark, which is nearer the truth indoors than the sky is.
    all.push_back(kept.volume);
    all.back().intensity = kept.ready ? 1 : 0;
  }
  return list_volumes(frame, std::move(all), own.volume.region.center);
}

void Irradiance::add_turn(Frame& frame, const Turn& turn, Inputs inputs) {
  turn.kept->ready = true;
  GpuProbeJob job{.volume = turn.kept->volume,
                  .probes = turn.probes,
                  .rays = frame.settings.finest ? 512U : 256U,
                  .lights = turn.lights,
                  .share = turn.share};
  const std::uint64_t bytes = std::uint64_t{job.probes.count} * job.rays * sizeof(Vec4);
  const Resource rays = frame.storage("probe rays", bytes);
  planes_now_ = frame.graph.next(planes_now_);
  inputs.insert(inputs.end(), {{"rays", rays},
                               {"probe_planes", planes_now_},
                               light_.as("probe_light"),
                               {"volumes", volumes_for_bounces(frame, *turn.kept)},
                               {"", light_now_}});
  inputs.push_back({"job", frame.uniform(job)});
  const rhi::Size casts{divide_up(job.probes.count, 32),
                        plane_map_side * plane_map_side + job.rays};
  frame.add("irradiance rays", inputs, {rays, planes_now_}, [=, &frame](rhi::Pass& pass) {
    return frame.dispatch(pass, {"probe_rays.wgsl", frame.features()}, "compute", inputs, casts);
  });

  std::vector<std::pair<Uniform, std::uint32_t>> bounces;
  for (const std::uint32_t stride :
       std::span(fresh_strides).last(turn.afresh ? fresh_strides.size() : 1)) {
    job.stride = stride;
    job.bounce = turn.afresh && bounces.empty() ? 0 : 1;
    bounces.emplace_back(frame.uniform(job), divide_up(job.rays, stride));
  }
  const Resource arrivals = frame.storage("probe arrivals", bytes);
  light_now_ = frame.storage("probe light", 0);
  inputs.back() = {"arrivals", arrivals};
  frame.add(
      "irradiance light", inputs, {arrivals, light_now_},
      [=, &frame, count = job.probes.count](rhi::Pass& pass) -> Result<> {
        const ProgramKey program{"probe_light.wgsl", frame.features().with(Feature::irradiance)};
        for (const auto& [own, counted] : bounces) {
          Inputs all = inputs;
          all.push_back({"job", own});
          ORRERY_TRY(frame.dispatch(pass, program, "bounce", all, {divide_up(counted, 64), count}));
          ORRERY_TRY(frame.dispatch(pass, program, "gather", all, {divide_up(6 * count, 64), 1}));
        }
        return {};
      });
  frame.graph.keep(light_now_);
}

Result<> Irradiance::update(const ProbeWork& work, RayScene& rays, const Instances& instances,
                            Inputs sky, bool has_panorama) {
  Frame& frame = work.frame;
  ORRERY_TRY(make_room(work));
  planes_now_ = planes_.import_into(frame);
  light_now_ = {};
  std::vector<Turn> turns = plan_turns(work);
  if (turns.empty()) {
    return {};
  }
  ++version_;
  std::vector<GpuLight> lamps;
  std::vector<Box> boxes;
  for (Turn& turn : turns) {
    turn.lights = add_lamps(lamps, work.scene, turn.kept->volume.region.box());
  }
  // For all in view, so that it serves each of their turns.
  for (const Kept& kept : kept_) {
    if (work.sees(reach_of(kept.volume))) {
      boxes.push_back(kept.volume.region.box());
    }
  }
  ORRERY_TRY(lamps_.fill<GpuLight>(frame.device, lamps));
  ORRERY_TRY_ASSIGN(const Inputs tables, rays.add(frame, instances, boxes));
  // From the world's origin, so that no camera has a say.
  const GpuView view = make_view({}, {}, {1, 1});
  sky.append_range(tables);
  sky.insert(
      sky.end(),
      {lamps_.as("lights"),
       {"view", frame.uniform(view)},
       {"lighting",
        frame.uniform(light_scene(work.scene, has_panorama, view, {}, 256, false).uniform)}});
  for (const Turn& turn : turns) {
    add_turn(frame, turn, sky);
  }
  return {};
}

Inputs Irradiance::inputs_for(Frame& frame, const GpuView& view) const {
  const Frustum frustum(view, false);
  std::vector<GpuVolume> seen;
  for (const Kept& kept : kept_) {
    if (kept.ready && frustum.touches(reach_of(kept.volume))) {
      seen.push_back(kept.volume);
      seen.back().region = kept.volume.region.seen_from(view.eye);
    }
  }
  return {{"volumes", list_volumes(frame, std::move(seen), {})},
          {"probe_planes", planes_now_},
          light_.as("probe_light"),
          {"", light_now_}};
}

}  // namespace orrery::detail
