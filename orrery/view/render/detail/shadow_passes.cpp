#include <orrery/view/render/detail/shadow_passes.hpp>

#include <algorithm>
#include <bit>

namespace orrery::detail {
namespace {

struct MapJob {
  DrawList casters;
  LandDraws land;
  Inputs inputs;
  rhi::Viewport viewport;
};

Result<> draw_map(rhi::Pass& pass, const MeshDrawer& drawer, MeshStage stage, rhi::Format format,
                  const MapJob& job) {
  const std::size_t first = pass.draws.size();
  ORRERY_TRY_ASSIGN(pass.draws.emplace_back(),
                    drawer.frame.draw(shadow_clearing(format), job.inputs, 3));
  ORRERY_TRY(drawer.draw(pass, stage, job.casters, job.inputs));
  ORRERY_TRY(record_land(drawer.frame, pass, job.land, job.inputs));
  for (rhi::Draw& draw : std::span(pass.draws).subspan(first)) {
    draw.viewport = job.viewport;
  }
  return {};
}

}  // namespace

Resource add_shadows(const MeshDrawer& drawer, const ShadowAtlas& atlas, const Inputs& shown) {
  Frame& frame = drawer.frame;
  const MeshStage stage = atlas.stage;
  const rhi::Format format =
      stage == MeshStage::sun_shadow ? sun_shadow_format : local_shadow_format;
  // In few sizes, so that lights can come and go without a new texture each time.
  const int doublings = std::bit_width(std::max(atlas.maps.back().number, 3U));
  const std::uint32_t columns = 1U << (doublings + 1) / 2;
  const std::uint32_t side = atlas.map_size;
  Resource target = frame.target(atlas.name, format, {side * columns, side << doublings / 2});

  // One pass for each round of culling, so that the next round can use the same memory.
  for (auto next = atlas.maps.begin(); next != atlas.maps.end();) {
    target = next == atlas.maps.begin() ? target : frame.graph.next(target);
    std::vector<MapJob> jobs;
    Inputs reads = drawer.inputs_for(next->casters, shown);
    for (;
         next != atlas.maps.end() && (jobs.empty() || next->casters.order == jobs[0].casters.order);
         ++next) {
      const rhi::Rect area{
          next->number % columns * side, next->number / columns * side, {side, side}};
      reads = with_reads_of(next->land, std::move(reads));
      jobs.push_back({next->casters,
                      next->land,
                      reads,
                      {area, {area.x + next->used.x, area.y + next->used.y, next->used.size}}});
      jobs.back().inputs.push_back({"view", next->view});
    }
    frame.add(atlas.name, reads, {target}, [=](rhi::Pass& pass) -> Result<> {
      pass.depth = {.texture = drawer.frame.texture(target), .clear = false};
      for (const MapJob& job : jobs) {
        ORRERY_TRY(draw_map(pass, drawer, stage, format, job));
      }
      return {};
    });
  }
  return target;
}

}  // namespace orrery::detail
