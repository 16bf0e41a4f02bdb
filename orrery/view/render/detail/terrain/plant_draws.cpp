// The part of LandscapeShot that draws foliage.
//
// Each kind has a grid of plots over its terrain, and a plot has one plant or none, which follows
// from its number alone: see plants.wgsl. So nothing is stored, and a frame looks only at the plots
// around the camera. With GPU culling scatter.wgsl lists those plants. Without, the processor lists
// the plots that are in view, and the vertex shader finds out which of them are empty.

#include <orrery/view/render/detail/terrain/landscape_shot.hpp>

#include <cmath>
#include <cstring>

namespace orrery::detail {
namespace {

constexpr float most_plots_a_side = 1024;
constexpr std::size_t most_plant_lists = cascade_count + 1;
/// As in scatter.wgsl: a plant changes its level up to this much further out than its kind does.
constexpr float latest_change = 1.15F;
/// A shadow is blurred, so a plant casts it with the detail that it has this many times further
/// out.
constexpr float shadow_coarseness = 3;
constexpr std::uint64_t listed_plant_bytes = 32;

/// plant.wgsl
struct GpuPlantKind {
  std::array<std::uint32_t, 2> first_plot{};
  std::array<std::uint32_t, 2> plot_count{};
  float spacing = 0;
  std::uint32_t seed = 0;
  float distance = 0;
  float fade = 0;
  Vec2 slopes;
  Vec2 heights;
  Vec4 layers;
  Vec3 color;
  float ground_tint = 0;
  Vec3 other_color;
  float translucency = 0;
  Vec2 scales;
  float lean = 0;
  float sway = 0;
  float coverage = 0;
  float patch_size = 0;
  std::uint32_t has_map = 0;
  std::uint32_t has_paint = 0;
  Vec3 wind;
  float gusts = 0;
  std::array<float, plant_levels> level_starts{0, Bounds::far, Bounds::far, Bounds::far};
  float top = 0;
  float middle = 0;
  float radius = 0;
  std::uint32_t unused = 0;
};

/// scatter.wgsl
struct GpuScatter {
  struct alignas(16) List {
    std::array<Vec4, 6> planes;
    std::array<std::uint32_t, plant_levels> firsts{};
    std::array<std::uint32_t, plant_levels> capacities{};
    float reach = 0;
    float nearest = 0;
    float coarseness = 1;
  };

  std::array<List, most_plant_lists> lists;
  std::array<std::array<std::uint32_t, 4>, 14> levels{};
  std::array<std::array<std::uint32_t, 4>, most_plant_parts> parts{};
  std::uint32_t level_count = 0;
  std::uint32_t list_count = 0;
  std::uint32_t part_count = 0;
};

bool is_cut_out(const PlantPart& part) {
  const Features features = part.primitive->surface->features;
  return features.has(Feature::masked) || features.has(Feature::blended);
}

/// The draws of one kind.
class PlantDrawer {
 public:
  PlantDrawer(const LandscapeShot& shot, const DrawnTerrain& ground, const PlantKind& kind)
      : shot_(shot), frame_(shot.frame), ground_(ground), kind_(kind) {
    describe_kind();
    choose_plots();
    const rhi::Texture blank = *shot.fixtures.no_texture;
    inputs_ = ground.inputs;
    inputs_.insert(inputs_.end(),
                   {{"kind", frame_.uniform(uniform_)},
                    {"density_map", kind.map ? kind.map : blank},
                    {"plant_paint", kind.paint.texture() ? kind.paint.texture() : blank}});
    for (const PlantPart& part : kind.parts) {
      const auto& [x, y, z, origin] = part.place;
      places_.push_back(frame_.uniform(
          std::array{with_w(x, origin.x), with_w(y, origin.y), with_w(z, origin.z)}));
    }
  }

  void scatter_on_gpu(std::span<const PlantList> lists, const Pyramid& pyramid) const {
    const auto parts = static_cast<std::uint32_t>(kind_.parts.size());
    GpuScatter job{.level_count = static_cast<std::uint32_t>(pyramid.levels.size()),
                   .list_count = static_cast<std::uint32_t>(lists.size()),
                   .part_count = parts};
    std::ranges::copy(pyramid.levels, job.levels.begin());
    for (std::size_t index = 0; index < parts; ++index) {
      const PlantPart& part = kind_.parts[index];
      job.parts[index] = {part.indices.first, part.indices.count, part.level};
    }
    std::uint32_t room = 0;
    for (std::size_t index = 0; index < lists.size(); ++index) {
      GpuScatter::List& list = job.lists[index];
      list = {.planes = lists[index].frustum.planes_from(shot_.view.eye),
              .reach = reach_of(lists[index]),
              .nearest = lists[index].nearest,
              .coarseness = index > 0 ? shadow_coarseness : 1};
      for (std::size_t level = 0; level < plant_levels; ++level) {
        list.capacities[level] = capacity(level, list);
        list.firsts[level] = std::exchange(room, room + list.capacities[level]);
      }
    }
    const Resource plants = frame_.storage("plants", room * listed_plant_bytes);
    const Resource tallies = frame_.storage("plant counts", 256);
    const Resource arguments =
        frame_.storage("plant draws", lists.size() * parts * sizeof(rhi::DrawArguments));
    Inputs inputs = inputs_;
    inputs.insert(inputs.end(), {{"view", shot_.view_uniform},
                                 {"job", frame_.uniform(job)},
                                 pyramid.cells ? Input{"pyramid", pyramid.cells}
                                               : Input{"pyramid", *shot_.fixtures.no_storage},
                                 {"plants", plants},
                                 {"counts", tallies},
                                 {"draws", arguments}});
    const rhi::Size groups{uniform_.plot_count[0] / 8 + 1, uniform_.plot_count[1] / 8 + 1};
    frame_.add(std::string(scatter_pass), inputs, {plants, tallies, arguments},
               [=, &frame = frame_](rhi::Pass& pass) -> Result<> {
                 const ProgramKey program{"scatter.wgsl"};
                 ORRERY_TRY(frame.dispatch(pass, program, "clear", inputs, {1, 1}));
                 ORRERY_TRY(frame.dispatch(pass, program, "scatter", inputs, groups));
                 pass.copies.push_back({frame.buffer(tallies)});
                 return frame.dispatch(pass, program, "finish", inputs, {1, 1});
               });
    for (std::uint32_t list = 0; list < lists.size(); ++list) {
      for (std::uint32_t part = 0; part < parts; ++part) {
        const auto listed = [&](MeshStage stage, bool has_depth) {
          LandDraw draw = start_draw(part, stage, has_depth);
          draw.key.program.features = draw.key.program.features.with(Feature::listed);
          draw.inputs.push_back({"plants", plants});
          draw.arguments = arguments;
          draw.run = {list * parts + part, 1};
          return draw;
        };
        const bool has_depth =
            lists[list].depth_draws != nullptr && has_leaves(kind_.parts[part].level);
        if (has_depth) {
          lists[list].depth_draws->push_back(listed(MeshStage::prepass, false));
        }
        lists[list].draws->push_back(
            listed(list > 0 ? MeshStage::sun_shadow : MeshStage::opaque, has_depth));
      }
    }
  }

  void list_on_cpu(const PlantList& list, bool is_shadow) const {
    std::array<IndexRun, plant_levels> runs;
    const std::array<std::vector<std::uint32_t>, plant_levels> plots = plots_in(list);
    for (std::size_t level = 0; level < plant_levels; ++level) {
      runs[level] = {static_cast<std::uint32_t>(frame_.order.size()),
                     static_cast<std::uint32_t>(plots[level].size())};
      frame_.order.append_range(plots[level]);
      shot_.counts.plants += is_shadow ? 0 : runs[level].count;
    }
    for (std::uint32_t part = 0; part < kind_.parts.size(); ++part) {
      LandDraw draw =
          start_draw(part, is_shadow ? MeshStage::sun_shadow : MeshStage::opaque, false);
      draw.key.raster.streams_order = true;
      draw.instances = runs[kind_.parts[part].level];
      shot_.counts.triangles +=
          is_shadow ? 0 : std::uint64_t{draw.run.count} / 3 * draw.instances.count;
      list.draws->push_back(std::move(draw));
    }
  }

 private:
  void describe_kind() {
    const Foliage& foliage = kind_.foliage;
    const Wind& wind = shot_.landscape.wind();
    const Bounds& box = kind_.bounds;
    const float top = std::max(box.high.y, 0.01F);
    const Vec3 aside = max(abs(box.low), abs(box.high));
    uniform_ = {.spacing = 1 / std::sqrt(foliage.density),
                .seed = foliage.seed,
                .fade = foliage.fade,
                .slopes = foliage.slopes,
                .heights = foliage.heights,
                .layers = foliage.automatic ? foliage.layers : Vec4(),
                .color = rgb(foliage.color),
                .ground_tint = foliage.ground_tint,
                .other_color = rgb(foliage.other_color.value_or(foliage.color)),
                .translucency = foliage.translucency,
                .scales = foliage.scales,
                .lean = foliage.lean,
                .sway = foliage.sway,
                .coverage = foliage.coverage,
                .patch_size = foliage.patch_size,
                .has_map = kind_.map ? 1U : 0U,
                .has_paint = kind_.paint.texture() ? 1U : 0U,
                .wind = wind.velocity,
                .gusts = wind.gusts,
                .top = top,
                .middle = box.center().y,
                .radius = length(Vec3{aside.x, box.half_extents().y, aside.z}) +
                          top * std::min(foliage.sway * length(wind.velocity) / 4, 1.0F)};
    // Until its map has loaded, it grows only where it is painted.
    if (!foliage.map.path.empty() && !kind_.map) {
      uniform_.layers = {};
    }
    const QualitySettings& settings = frame_.settings;
    const float tier =
        std::min(1 / std::sqrt(settings.lod_pixels), 1.0F) * (settings.gpu_culling ? 1 : 0.7F);
    uniform_.distance = foliage.distance * tier;
    for (std::size_t index = 0; index < std::min(foliage.lods.size(), most_foliage_lods); ++index) {
      uniform_.level_starts[index + 1] = foliage.lods[index].from * tier;
    }
    const float allowed = settings.lod_pixels * 2 * length(shot_.view.up) / shot_.view.height;
    for (std::size_t index = 0; index < kind_.errors.size(); ++index) {
      const float strays = kind_.errors[index] * foliage.scales.y / allowed;
      uniform_.level_starts[index + 1] =
          shot_.view.orthographic == 0 ? strays : (strays < 1 ? 0 : Bounds::far);
    }
  }

  /// The solid parts of such a level go into the pass for depth too, since they hide many leaves.
  [[nodiscard]] bool has_leaves(std::uint32_t level) const {
    return std::ranges::any_of(
        kind_.parts, [&](const PlantPart& it) { return it.level == level && is_cut_out(it); });
  }

  [[nodiscard]] float plots_across() const {
    return std::ceil(ground_.terrain.size / uniform_.spacing);
  }

  void choose_plots() {
    if (plots_across() > most_plots_a_side) {
      uniform_.distance = std::min(uniform_.distance, most_plots_a_side / 2 * uniform_.spacing);
    }
    const Vec3 eye = shot_.view.eye - ground_.corner;
    const auto plot = [&](float place) {
      return static_cast<std::uint32_t>(
          std::fmin(std::fmax(place / uniform_.spacing, 0.0F), plots_across()));
    };
    for (const std::size_t axis : {0, 1}) {
      const float middle = axis == 0 ? eye.x : eye.z;
      uniform_.first_plot[axis] = plot(middle - uniform_.distance);
      uniform_.plot_count[axis] =
          plot(middle + uniform_.distance + uniform_.spacing) - uniform_.first_plot[axis];
    }
  }

  /// A plant shades what is several times its height away.
  [[nodiscard]] float reach_of(const PlantList& list) const {
    return std::min(uniform_.distance, list.reach + 6 * uniform_.top * uniform_.scales.y);
  }

  /// Room for every plot that can be at that level. It does not depend on where the camera is.
  [[nodiscard]] std::uint32_t capacity(std::size_t level, const GpuScatter::List& list) const {
    const float reach = list.reach;
    if (uniform_.level_starts[level] / 2 > std::max(reach, list.nearest) * list.coarseness) {
      return 0;
    }
    const float end = level + 1 < plant_levels ? uniform_.level_starts[level + 1] : reach;
    const float plots =
        std::min(reach, std::min(end, reach) * latest_change) / uniform_.spacing + 2;
    return static_cast<std::uint32_t>(
        std::min(math::pi_f * plots * plots, plots_across() * plots_across()));
  }

  /// For each level, as a column and a row from the first plot, in 16 bits each.
  [[nodiscard]] std::array<std::vector<std::uint32_t>, plant_levels> plots_in(
      const PlantList& list) const {
    constexpr std::uint32_t block = 8;
    std::array<std::vector<std::uint32_t>, plant_levels> plots;
    const auto [columns, rows] = uniform_.plot_count;
    const Vec3 eye = shot_.view.eye - ground_.corner;
    const float reach = reach_of(list);
    const float room = (math::abs(uniform_.middle) + uniform_.radius) * uniform_.scales.y;
    const float half = uniform_.spacing * block / 2;
    const auto place_of = [&](std::uint32_t x, std::uint32_t z) {
      return Vec2{static_cast<float>(uniform_.first_plot[0] + x),
                  static_cast<float>(uniform_.first_plot[1] + z)} *
             uniform_.spacing;
    };
    for (std::uint32_t at = 0; at < divide_up(columns, block) * divide_up(rows, block); ++at) {
      const std::uint32_t left = at % divide_up(columns, block) * block;
      const std::uint32_t top = at / divide_up(columns, block) * block;
      const Vec2 middle = place_of(left, top) + Vec2{half, half};
      if (length(middle - Vec2{eye.x, eye.z}) > reach + 2 * half) {
        continue;
      }
      const auto [low, high] =
          ground_.maps.range_within(middle - Vec2{half, half}, middle + Vec2{half, half});
      const bool barren =
          uniform_.has_paint == 0 &&
          (low > uniform_.heights.y || high < uniform_.heights.x || uniform_.layers == Vec4());
      if (barren ||
          !list.frustum.touches({ground_.corner + Vec3{middle.x, (low + high) / 2, middle.y},
                                 {half + room, (high - low) / 2 + room, half + room}})) {
        continue;
      }
      for (std::uint32_t z = top; z < std::min(top + block, rows); ++z) {
        for (std::uint32_t x = left; x < std::min(left + block, columns); ++x) {
          const Vec2 place = place_of(x, z);
          const float distance = length(Vec3{place.x, std::clamp(eye.y, low, high), place.y} - eye);
          if (distance < reach + 2 * uniform_.spacing) {
            const auto* after = std::ranges::upper_bound(uniform_.level_starts, distance);
            plots[after - uniform_.level_starts.begin() - 1].push_back(x << 16 | z);
          }
        }
      }
    }
    return plots;
  }

  /// With `has_depth`, an earlier pass has drawn its depth, and has made its holes.
  [[nodiscard]] LandDraw start_draw(std::size_t index, MeshStage stage, bool has_depth) const {
    const PlantPart& part = kind_.parts[index];
    const GpuSurface& surface = *part.primitive->surface;
    const bool masked = is_cut_out(part) && !has_depth;
    const bool needs_surface = masked || stage == MeshStage::opaque;
    LandDraw draw{.key = land_pipeline(frame_, stage, shot_.samples),
                  .inputs = inputs_,
                  .material = *surface.bindings,
                  .vertices = part.mesh->vertices,
                  .indices = needs_surface ? part.mesh->indices : part.mesh->depth_indices,
                  .run = part.indices};
    draw.inputs.push_back({"node", places_[index]});
    draw.key.program.file = "foliage.wgsl";
    draw.key.program.features =
        draw.key.program.features.with(Feature::masked, masked)
            .with(Feature::textured, surface.features.has(Feature::textured) && needs_surface);
    if (has_depth) {
      draw.key.raster.depth = {scene_depth_format, rhi::Compare::equal, false};
    }
    draw.key.raster.vertices = Vertices::mesh;
    draw.key.raster.cull_back_faces &= !surface.double_sided;
    draw.key.raster.clockwise = part.place.determinant() < 0;
    return draw;
  }

  const LandscapeShot& shot_;
  Frame& frame_;
  const DrawnTerrain& ground_;
  const PlantKind& kind_;
  GpuPlantKind uniform_;
  Inputs inputs_;
  std::vector<Uniform> places_;  ///< By part.
};

}  // namespace

void LandscapeShot::add_plants(std::span<const PlantList> lists, const Pyramid& pyramid) const {
  for (const auto& [entity, drawn] : landscape.terrains()) {
    for (const auto& [owner, kind] : drawn.plants) {
      if (kind.parts.empty()) {
        continue;
      }
      const PlantDrawer drawer(*this, drawn, kind);
      const std::span own = kind.foliage.casts_shadow ? lists : lists.first(1);
      if (frame.settings.gpu_culling) {
        drawer.scatter_on_gpu(own, pyramid);
        continue;
      }
      for (const PlantList& list : own) {
        drawer.list_on_cpu(list, &list != own.data());
      }
    }
  }
}

void add_scattered(LandCounts& counts, std::span<const std::uint8_t> copy) {
  std::array<std::uint32_t, 2> totals{};
  std::memcpy(totals.data(), copy.data(), sizeof totals);
  counts.plants += totals[0];
  counts.triangles += totals[1];
}

}  // namespace orrery::detail
