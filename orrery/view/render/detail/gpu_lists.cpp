// The part of lists.hpp that runs cull.wgsl and pyramid.wgsl.

#include <orrery/view/render/detail/lists.hpp>

#include <algorithm>
#include <cstring>

namespace orrery::detail {
namespace {

constexpr std::uint32_t most_lists_in_a_round = 16;
/// Each list has room for every instance, so a large scene takes fewer lists at a time.
constexpr std::uint32_t most_entries_in_a_round = 1 << 23;

/// cull.wgsl
struct GpuRound {
  struct alignas(16) List {
    std::array<Vec4, 6> planes;
    std::uint32_t purpose = 0;
  };

  std::array<List, most_lists_in_a_round> lists;
  std::array<std::array<std::uint32_t, 4>, 14> levels{};
  std::uint32_t level_count = 0;
  std::uint32_t instance_count = 0;
  std::uint32_t first_part = 0;
  std::uint32_t part_count = 0;
  std::uint32_t first_bundle = 0;
  std::uint32_t bundle_count = 0;
  float lod_error = 0;
  float occluder_size = 0;
};

struct BatchCounts {
  std::uint32_t instances = 0;
  std::uint32_t triangles = 0;
};

}  // namespace

void Lister::list_on_gpu(const std::string& name, std::span<DrawList* const> lists,
                         const Pyramid& pyramid) {
  const auto batches = static_cast<std::uint32_t>(instances.batches().size());
  const std::uint32_t count =
      std::min(static_cast<std::uint32_t>(lists.size()),
               std::clamp(most_entries_in_a_round / instances.count(), 1U, most_lists_in_a_round));
  if (count == 0) {
    return;
  }
  GpuRound round{.level_count = static_cast<std::uint32_t>(pyramid.levels.size()),
                 .instance_count = instances.count(),
                 .first_part = 2 * batches,
                 .part_count = catalog.part_count,
                 .first_bundle = 2 * batches + catalog.part_count,
                 .bundle_count = catalog.bundle_count,
                 .lod_error = frame.settings.lod_pixels * pixel_size(),
                 .occluder_size = occluder_size * view.height * pixel_size()};
  std::ranges::copy(pyramid.levels, round.levels.begin());
  const std::uint64_t rows = count;
  const Resource marks = frame.storage("marks", rows * catalog.bundle_count * 32);
  const Resource order = frame.storage("order", rows * instances.count() * sizeof(std::uint32_t));
  const Resource draws =
      frame.storage("draws", rows * catalog.part_count * sizeof(rhi::DrawArguments));
  const Resource totals = frame.storage("counts", batches * sizeof(BatchCounts));
  bool counted = false;
  for (std::uint32_t index = 0; index < count; ++index) {
    const ListRequest request = lists[index]->request;
    round.lists[index] = {request.frustum.planes_from(view.eye),
                          std::to_underlying(request.purpose)};
    *lists[index] = {request, order, draws, index * catalog.part_count};
    counted |= request.purpose == Purpose::visible;
  }
  const Inputs inputs{
      {"view", view_uniform},
      {"job", frame.uniform(round)},
      instances.boxes(),
      instances.group_boxes(),
      catalog.table.as("catalog"),
      pyramid.cells ? Input{"pyramid", pyramid.cells} : Input{"pyramid", no_storage},
      {"marks", marks},
      {"order", order},
      {"draws", draws},
      {"counts", totals}};
  const rhi::Size bundles{divide_up(catalog.bundle_count, 64), count};
  frame.add(name, inputs, {marks, order, draws, totals},
            [=, &gpu = frame](rhi::Pass& pass) -> Result<> {
              const ProgramKey program{"cull.wgsl"};
              ORRERY_TRY(gpu.dispatch(pass, program, "mark", inputs, bundles));
              ORRERY_TRY(gpu.dispatch(pass, program, "scan", inputs, {batches, count}));
              if (counted) {
                pass.copies.push_back({gpu.buffer(totals)});
              }
              return gpu.dispatch(pass, program, "emit", inputs, bundles);
            });
  list_on_gpu(name, lists.subspan(count), pyramid);
}

Pyramid add_pyramid(Frame& frame, const std::string& name, Features features, Uniform view,
                    Resource depths) {
  const Inputs inputs{{"view", view}, {"depths", depths}};
  Pyramid pyramid;
  std::vector<Uniform> steps;
  std::uint32_t cells = 0;
  rhi::Size size = divide_up(frame.size_of(depths), 4);
  // The culling reads up to five cells each way, so the smallest levels would go unused.
  for (bool more = true; more; size = divide_up(size, 2)) {
    const std::array level{cells, size.width, size.height, 0U};
    steps.push_back(frame.uniform(std::array{cells == 0 ? level : pyramid.levels.back(), level}));
    pyramid.levels.push_back(level);
    cells += size.width * size.height;
    more = std::max(size.width, size.height) > 8;
  }
  pyramid.cells = frame.storage(name, cells * sizeof(float));
  frame.add(name, inputs, {pyramid.cells}, [=, &gpu = frame](rhi::Pass& pass) -> Result<> {
    Inputs all = inputs;
    all.insert(all.end(), {{"pyramid", pyramid.cells}, {"step", Uniform()}});
    for (std::size_t index = 0; index < steps.size(); ++index) {
      all.back().source = steps[index];
      const rhi::Size level{pyramid.levels[index][1], pyramid.levels[index][2]};
      ORRERY_TRY(
          gpu.dispatch(pass, {"pyramid.wgsl", features}, "compute", all, divide_up(level, 8)));
    }
    return {};
  });
  return pyramid;
}

void add_counts(Counts& counts, std::span<const std::uint8_t> copy, std::size_t batches) {
  for (std::size_t index = 0; index < batches; ++index) {
    BatchCounts batch;
    std::memcpy(&batch, &copy[index * sizeof batch], sizeof batch);
    counts.instances += batch.instances;
    counts.triangles += batch.triangles;
  }
}

}  // namespace orrery::detail
