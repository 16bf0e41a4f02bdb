#include <orrery/base/core/hash.hpp>
#include <orrery/view/render/detail/effects/ray_scene.hpp>
#include <orrery/view/render/detail/lists.hpp>
#include <orrery/view/render/detail/region.hpp>

#include <algorithm>
#include <cmath>
#include <set>

namespace orrery::detail {
namespace {

/// A mesh with more is traced at a coarser level, if it has one.
constexpr std::size_t most_fine_indices = std::size_t{3} * 8192;
constexpr std::size_t most_traced_instances = 16384;
/// How far outside a box meshes still shade it or are seen from it.
constexpr float traced_margin = 40;
constexpr std::uint32_t swatch_texels = 257;

using TracedTriangle = std::array<TreeWord, 3>;

struct TracedInstance {
  float distance = 0;
  const Batch* batch = nullptr;
  const Page* page = nullptr;
  std::uint32_t slot = 0;
};

TracedTriangle pack_triangle(const Vertex& a, const Vertex& b, const Vertex& c,
                             std::uint32_t primitive) {
  const Vec2 middle = (a.uv[0] + b.uv[0] + c.uv[0]) * (1.0F / 3);
  const auto wrapped = [](float part) {
    return static_cast<std::uint32_t>((part - std::floor(part)) * 0xffff);
  };
  const bool is_wide = std::max(length(b.uv[0] - a.uv[0]), length(c.uv[0] - a.uv[0])) > 0.25F;
  std::uint32_t color = 0;
  for (std::size_t channel = 0; channel < 3; ++channel) {
    color |=
        static_cast<std::uint32_t>(a.color[channel] + b.color[channel] + c.color[channel]) / 771
        << 8 * channel;
  }
  return {tree_word(a.position, math::is_finite(middle.x + middle.y)
                                    ? wrapped(middle.x) | wrapped(middle.y) << 16
                                    : 0),
          tree_word(b.position - a.position, primitive | (is_wide ? 1U << 16 : 0)),
          tree_word(c.position - a.position, color)};
}

/// The last bit stands for all the primitives from there on.
template <class Test>
std::uint32_t primitive_bits(const GpuMesh& mesh, Test test) {
  std::uint32_t bits = 0;
  for (std::size_t index = 0; index < mesh.primitives.size(); ++index) {
    bits |= test(*mesh.primitives[index].surface) ? 1U << std::min<std::size_t>(index, 31) : 0;
  }
  return bits;
}

std::uint32_t opaque_bits(const GpuMesh& mesh) {
  return primitive_bits(mesh,
                        [](const GpuSurface& it) { return !it.features.has(Feature::blended); });
}

/// In the order of their batches.
std::vector<TracedInstance> instances_near(const Instances& instances, std::span<const Box> boxes) {
  std::vector<TracedInstance> found;
  for (const Batch& batch : instances.batches()) {
    if (batch.key.skinned || batch.key.translucent || opaque_bits(*batch.key.mesh) == 0) {
      continue;
    }
    each_passing(batch, {}, [&](const Page& page, std::uint32_t slot, std::uint32_t /*entry*/) {
      const GpuBox& own = page.boxes[slot];
      float distance = Bounds::far;
      for (const Box& box : boxes) {
        distance =
            std::min(distance, distance_to({box.center, box.half_extents + own.half}, own.center));
      }
      if (distance < traced_margin) {
        found.push_back({distance / length(own.half), &batch, &page, slot});
      }
    });
  }
  if (found.size() > most_traced_instances) {
    std::ranges::stable_sort(found, {}, &TracedInstance::distance);
    found.resize(most_traced_instances);
    std::ranges::stable_sort(found, {}, &TracedInstance::batch);
  }
  return found;
}

}  // namespace

const RayScene::Shape& RayScene::shape_of(const GpuMesh& mesh) {
  const auto [kept, is_new] = shapes_.try_emplace(mesh.vertices);
  if (!is_new) {
    return kept->second;
  }
  const Mesh& source = mesh.source.mesh();
  const MeshLod* lod = nullptr;
  for (const MeshLod& coarser : source.lods) {
    lod = (lod != nullptr ? lod->indices : source.indices).size() > most_fine_indices ? &coarser
                                                                                      : lod;
  }
  std::vector<TracedTriangle> triangles;
  std::vector<Bounds> boxes;
  std::size_t next = 0;
  for (std::uint32_t number = 0; number < std::min<std::size_t>(source.primitives.size(), 0xffff);
       ++number) {
    const Primitive& primitive = source.primitives[number];
    const auto indices =
        lod != nullptr
            ? std::span(lod->indices).subspan(next, lod->index_counts[number])
            : std::span(source.indices).subspan(primitive.first_index, primitive.index_count);
    next += indices.size();
    for (std::size_t at = 0; primitive.topology == Topology::triangles && at < indices.size();
         at += 3) {
      const auto corner = [&](std::size_t step) -> const Vertex& {
        return source.vertices[indices[at + step]];
      };
      triangles.push_back(pack_triangle(corner(0), corner(1), corner(2), number));
      Bounds& box = boxes.emplace_back();
      for (std::size_t step = 0; step < 3; ++step) {
        box.include(corner(step).position);
      }
    }
  }
  const BoxTree tree = append_box_tree(words_, boxes, {3, 2});
  for (const std::uint32_t index : tree.order) {
    words_.append_range(triangles[index]);
  }
  return kept->second = {tree.first_node, tree.end_node,
                         static_cast<std::uint32_t>(words_.size()) - tree.first_node};
}

Result<std::size_t> RayScene::place(rhi::Device& device, const Instances& instances,
                                    std::span<const Box> boxes) {
  std::vector<std::array<TreeWord, 6>> records;
  std::vector<Bounds> bounds;
  std::set<const Shape*> used;
  surfaces_.clear();
  const Batch* last = nullptr;
  TreeWord shared{};
  std::uint32_t two_sided = 0;
  for (const auto& [distance, batch, page, slot] : instances_near(instances, boxes)) {
    if (const GpuMesh& mesh = *batch->key.mesh; std::exchange(last, batch) != batch) {
      const Shape& shape = **used.insert(&shape_of(mesh)).first;
      shared = {shape.first_node, shape.end_node, static_cast<std::uint32_t>(surfaces_.size()),
                opaque_bits(mesh)};
      two_sided = primitive_bits(mesh, [](const GpuSurface& it) { return it.double_sided; });
      std::ranges::transform(mesh.primitives, std::back_inserter(surfaces_),
                             &GpuPrimitive::surface);
    }
    const Affine& map = page->source.transforms[page->rows[slot]].matrix;
    const MeshRenderer& look = page->source.looks[page->rows[slot]];
    const auto [x, y, z, origin] = inverse(map);
    const auto row = [&](float Vec3::* part) {
      return std::bit_cast<TreeWord>(Vec4{x.*part, y.*part, z.*part, origin.*part});
    };
    if (map.determinant() != 0) {
      records.push_back({row(&Vec3::x), row(&Vec3::y), row(&Vec3::z), shared,
                         tree_word(rgb(look.color), look.casts_shadow ? 1 : 0),
                         tree_word(look.emissive, two_sided)});
      bounds.push_back(map * batch->key.mesh->bounds);
    }
  }
  std::vector<TreeWord> words(1);
  const BoxTree tree = append_box_tree(words, bounds, {6, 1});
  words.front()[0] = tree.end_node;
  for (const std::uint32_t index : tree.order) {
    words.append_range(records[index]);
  }
  ORRERY_TRY(placed_table_.fill<TreeWord>(device, words));
  return std::ranges::fold_left(used, std::size_t{0},
                                [](std::size_t sum, const Shape* it) { return sum + it->words; });
}

Result<Resource> RayScene::add_swatches(Frame& frame) {
  ORRERY_TRY_ASSIGN(
      const bool empty,
      swatch_table_.reserve(frame.device, sizeof(std::uint64_t) * swatch_texels * surfaces_.size(),
                            true));
  swatched_.resize(empty ? 0 : swatched_.size());
  swatched_.resize(surfaces_.size());
  std::vector<std::pair<Uniform, rhi::Bindings>> stale;
  for (std::uint32_t index = 0; index < surfaces_.size(); ++index) {
    const GpuSurface& surface = *surfaces_[index];
    if (std::exchange(swatched_[index], *surface.bindings) != *surface.bindings) {
      stale.emplace_back(
          frame.uniform(TreeWord{index, surface.features.has(Feature::unlit) ? 0U : 1U}),
          *surface.bindings);
    }
  }
  if (stale.empty()) {
    return Resource();
  }
  const Resource done = frame.storage("swatches", 0);
  const Inputs shared{swatch_table_.as("swatches"), {"view", frame.uniform(GpuView())}};
  frame.add("irradiance swatches", {}, {done}, [=, &frame](rhi::Pass& pass) -> Result<> {
    for (const auto& [swatch, material] : stale) {
      Inputs inputs = shared;
      inputs.push_back({"swatch", swatch});
      ORRERY_TRY(frame.dispatch(pass, {"swatch.wgsl"}, "compute", inputs,
                                {divide_up(swatch_texels, 64), 1}));
      pass.dispatches.back().bindings[1] = material;
    }
    return {};
  });
  return done;
}

Result<Inputs> RayScene::add(Frame& frame, const Instances& instances, std::span<const Box> boxes) {
  const std::pair wanted(instances.version(), hash_bytes(std::as_bytes(boxes)));
  if (std::exchange(placed_for_, wanted) != wanted) {
    ORRERY_TRY_ASSIGN(const std::size_t used, place(frame.device, instances, boxes));
    // Meshes that have gone stay in the table until they are most of it.
    if (constexpr std::size_t slack = 1 << 18; words_.size() > 2 * used + slack) {
      doubt();
      return add(frame, instances, boxes);
    }
  }
  ORRERY_TRY_ASSIGN(const bool empty,
                    shape_table_.reserve(frame.device, std::span(words_).size_bytes(), true));
  const std::size_t first = std::exchange(words_sent_, words_.size()) * (empty ? 0 : 1);
  ORRERY_TRY(shape_table_.write<TreeWord>(frame.device, first, std::span(words_).subspan(first)));
  ORRERY_TRY_ASSIGN(const Resource swatched, add_swatches(frame));
  return Inputs{shape_table_.as("shapes"),
                placed_table_.as("placed"),
                swatch_table_.as("swatches"),
                {"", swatched}};
}

}  // namespace orrery::detail
