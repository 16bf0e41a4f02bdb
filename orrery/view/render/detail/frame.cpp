#include <orrery/base/core/assert.hpp>
#include <orrery/view/render/detail/frame.hpp>

#include <algorithm>
#include <bit>

namespace orrery::detail {
namespace {

/// Passes come and go with what is in view, and some take turns, so what they need is kept for a
/// while. Memory goes sooner if much of it is idle, as while a window is resized.
constexpr std::uint64_t idle_binding_frames = 32;
constexpr std::uint64_t idle_memory_frames = 600;
constexpr std::uint64_t fewest_idle_frames = 4;
constexpr std::uint64_t most_idle_bytes = std::uint64_t{256} << 20;

/// filter.wgsl
struct GpuOutput {
  Vec2 size;
  std::uint32_t x = 0;
  std::uint32_t y = 0;
};

bool continues(const rhi::Pass& before, const rhi::Pass& pass) {
  return pass.label == before.label && !pass.dispatches.empty() && !before.dispatches.empty() &&
         pass.copies.empty() && before.copies.empty();
}

}  // namespace

void Frame::begin(const QualitySettings& quality) {
  settings = quality;
  ++number_;
  graph = {};
  plan_ = {};
  order.clear();
  records_.clear();
  imports_.clear();
  uniforms_.clear();
  std::erase_if(bindings_, [&](const auto& kept) {
    return kept.second.used_in + idle_binding_frames < number_;
  });
  std::ranges::stable_sort(pool_, std::greater(), &Memory::used_in);
  std::uint64_t idle_bytes = 0;
  const auto is_too_much = [&](const Memory& kept) {
    idle_bytes +=
        kept.used_in + fewest_idle_frames < number_ ? graph::size_in_bytes(kept.descriptor) : 0;
    return idle_bytes > most_idle_bytes || kept.used_in + idle_memory_frames < number_;
  };
  pool_.erase(std::ranges::find_if(pool_, is_too_much), pool_.end());
}

Result<std::vector<rhi::Pass>> Frame::finish() {
  ORRERY_TRY_ASSIGN(plan_, graph.plan());
  ORRERY_TRY(allocate());
  ORRERY_TRY_ASSIGN(uniform_buffer_, uniform_stream_.upload<std::byte>(device, uniforms_));
  ORRERY_TRY_ASSIGN(
      order_buffer_,
      (settings.compute ? order_table_ : order_stream_).upload<std::uint32_t>(device, order));
  std::vector<rhi::Pass> passes;
  for (const std::uint32_t number : plan_.order) {
    ORRERY_TRY(records_[number](passes.emplace_back(graph.pass(number).name)));
    // A pass costs the processor far more than a dispatch does.
    if (rhi::Pass* const last = &passes.back(); passes.size() > 1 && continues(last[-1], *last)) {
      last[-1].dispatches.append_range(last->dispatches);
      passes.pop_back();
    }
  }
  records_.clear();
  return passes;
}

Result<> Frame::allocate() {
  allocations_.clear();
  for (const graph::Descriptor& wanted : plan_.allocations) {
    auto found = std::ranges::find_if(pool_, [&](const Memory& memory) {
      return memory.used_in != number_ && graph::are_alike(memory.descriptor, wanted);
    });
    if (found == pool_.end()) {
      Memory made{wanted};
      if (const auto* image = std::get_if<rhi::TextureDescriptor>(&wanted)) {
        ORRERY_TRY_ASSIGN(made.texture, device.create_texture(*image));
      } else {
        ORRERY_TRY_ASSIGN(made.buffer,
                          device.create_buffer(std::get<rhi::BufferDescriptor>(wanted)));
      }
      found = pool_.insert(pool_.end(), std::move(made));
    }
    found->used_in = number_;
    allocations_.push_back(found->texture ? rhi::Binding(*found->texture) : *found->buffer);
  }
  return {};
}

Resource Frame::target(std::string label, rhi::Format format, rhi::Size size,
                       std::uint32_t samples) {
  return graph.create(rhi::TextureDescriptor{std::move(label), rhi::TextureUsage::target, format,
                                             size, 1, samples});
}

Resource Frame::storage(std::string label, std::uint64_t bytes) {
  // In steps, so that a scene that grows a little can keep its buffers.
  const std::uint64_t size = std::bit_ceil(std::max<std::uint64_t>(bytes, 256));
  return graph.create(rhi::BufferDescriptor{std::move(label), rhi::BufferUsage::storage, size});
}

Resource Frame::import(rhi::Texture texture, rhi::TextureDescriptor descriptor) {
  const Resource resource = graph.import(std::move(descriptor));
  imports_[resource.index] = texture;
  return resource;
}

rhi::Size Frame::size_of(Resource texture) const {
  return std::get<rhi::TextureDescriptor>(graph.descriptor(texture)).size;
}

rhi::TextureDescriptor Frame::filtered(std::string label, rhi::Format format,
                                       rhi::Size size) const {
  return {std::move(label),
          settings.compute ? rhi::TextureUsage::storage : rhi::TextureUsage::target, format, size};
}

Uniform Frame::add_uniform(std::span<const std::byte> bytes) {
  const auto offset = static_cast<std::uint32_t>(uniforms_.size());
  const auto size = static_cast<std::uint32_t>(bytes.size());
  uniforms_.append_range(bytes);
  uniforms_.resize(offset + divide_up(size, rhi::range_alignment) * rhi::range_alignment);
  return {offset, divide_up(size, 16) * 16};
}

void Frame::add(std::string name, const Inputs& inputs, std::vector<Resource> writes,
                Record record) {
  name.insert(0, prefix);
  graph::Pass pass{.name = std::move(name), .writes = std::move(writes)};
  for (const Input& input : inputs) {
    const auto* resource = std::get_if<Resource>(&input.source);
    if (resource != nullptr && *resource && !std::ranges::contains(pass.writes, *resource)) {
      pass.reads.push_back(*resource);
    }
  }
  graph.add(std::move(pass));
  records_.push_back(std::move(record));
}

Resource Frame::filter(std::string name, ProgramKey program, Inputs inputs, Resource output,
                       std::optional<rhi::Rect> area) {
  const auto [x, y, size] = area.value_or(rhi::Rect{.size = size_of(output)});
  const rhi::Format format = std::get<rhi::TextureDescriptor>(graph.descriptor(output)).format;
  program.features = program.features.with(Feature::compute, settings.compute)
                         .with(Feature::float_output, format == rhi::Format::rgba16_float);
  inputs.push_back(
      {"output", uniform(GpuOutput{
                     {static_cast<float>(size.width), static_cast<float>(size.height)}, x, y})});
  inputs.push_back({"result", output});
  add(std::move(name), inputs, {output}, [=, this](rhi::Pass& pass) -> Result<> {
    if (settings.compute) {
      return dispatch(pass, program, "compute", inputs, divide_up(size, 8));
    }
    pass.color = {texture(output)};
    ORRERY_TRY_ASSIGN(pass.draws.emplace_back(), draw({program, {.color = format}}, inputs, 3));
    return {};
  });
  return output;
}

Resource Frame::filter(const std::string& name, ProgramKey program, Inputs inputs,
                       rhi::Format format, rhi::Size size) {
  return filter(name, std::move(program), std::move(inputs),
                graph.create(filtered(name, format, size)));
}

rhi::Texture Frame::texture(Resource resource) const {
  return std::get<rhi::Texture>(resolve({.source = resource}));
}

rhi::Buffer Frame::buffer(Resource resource) const {
  return std::get<rhi::Buffer>(resolve({.source = resource}));
}

rhi::Binding Frame::resolve(const Input& input) const {
  return std::visit(
      [&]<class Source>(const Source& source) -> rhi::Binding {
        if constexpr (std::is_same_v<Source, Uniform>) {
          return rhi::BufferRange{uniform_buffer_, source.offset, source.size};
        } else if constexpr (std::is_same_v<Source, Resource>) {
          ORRERY_ASSERT(static_cast<bool>(source), "a shader takes only inputs that exist");
          const std::uint32_t allocation = plan_.allocation_of[source.index];
          return allocation != graph::Plan::none ? allocations_[allocation]
                                                 : imports_.at(graph.origin(source).index);
        } else {
          return source;
        }
      },
      input.source);
}

Result<rhi::Bindings> Frame::bind(const Program& program, const Inputs& inputs) {
  std::pair key(program.layouts.front(), std::vector<rhi::Binding>());
  for (const std::string& name : program.source.groups.front().names) {
    const auto found = std::ranges::find(inputs, name, &Input::name);
    if (found == inputs.end()) {
      return fail("gpu_misuse", "{} is given no '{}'", program.source.files.front(), name)
          .hint("Add it to the pass's inputs.");
    }
    key.second.push_back(resolve(*found));
  }
  KeptBindings& kept = bindings_[key];
  if (!kept.bindings) {
    ORRERY_TRY_ASSIGN(kept.bindings, device.create_bindings({program.source.files.front(),
                                                             key.first, std::move(key.second)}));
  }
  kept.used_in = number_;
  return *kept.bindings;
}

Result<rhi::Draw> Frame::draw(const PipelineKey& key, const Inputs& inputs, std::uint32_t count) {
  ORRERY_TRY_ASSIGN(Program* const program, pipelines.program(key.program));
  rhi::Draw call{.count = count};
  ORRERY_TRY_ASSIGN(call.pipeline, pipelines.pipeline(*program, key.raster));
  ORRERY_TRY_ASSIGN(call.bindings[0], bind(*program, inputs));
  return call;
}

Result<> Frame::dispatch(rhi::Pass& pass, const ProgramKey& key, std::string_view entry,
                         const Inputs& inputs, rhi::Size workgroups) {
  ORRERY_TRY_ASSIGN(Program* const program, pipelines.program(key));
  ORRERY_TRY_ASSIGN(const rhi::Kernel kernel, pipelines.kernel(*program, entry));
  ORRERY_TRY_ASSIGN(const rhi::Bindings bindings, bind(*program, inputs));
  pass.dispatches.push_back({kernel, {bindings}, workgroups});
  return {};
}

}  // namespace orrery::detail
