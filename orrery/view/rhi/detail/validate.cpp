#include <orrery/view/rhi/detail/validate.hpp>

#include <algorithm>
#include <bit>

namespace orrery::rhi::detail {

namespace {

BindingType binding_type(const TextureDescriptor& texture) {
  if (texture.samples > 1) {
    return BindingType::multisampled_texture;
  }
  return is_depth(texture.format) && texture.layers > 1 ? BindingType::depth_texture_array
                                                        : BindingType::texture;
}

}  // namespace

Result<> Validator::check(const BufferDescriptor& buffer) const {
  if (buffer.size == 0 || buffer.size % 4 != 0) {
    return misuse("a buffer's size must be a positive multiple of 4, not {}", buffer.size);
  }
  if (buffer.size > adapter_.max_buffer_size) {
    return fail("gpu_limit", "{} bytes is more than the {} that a buffer can hold on {}",
                buffer.size, adapter_.max_buffer_size, adapter_.name)
        .hint("Split the mesh, or draw fewer things.");
  }
  return {};
}

Result<> Validator::check(const TextureDescriptor& texture) const {
  const auto [width, height] = texture.size;
  const std::uint32_t longest = std::max(width, height);
  if (width == 0 || height == 0 || longest > adapter_.max_texture_size) {
    return fail("gpu_limit", "{} cannot make a picture of {}x{}", adapter_.name, width, height)
        .hint(format_text("Keep each side between 1 and {} pixels.", adapter_.max_texture_size));
  }
  const bool target = texture.usage == TextureUsage::target;
  const auto most_levels = static_cast<std::uint32_t>(target ? 1 : std::bit_width(longest));
  if (texture.levels == 0 || texture.levels > most_levels) {
    return misuse("it can have 1 to {} levels, not {}", most_levels, texture.levels);
  }
  if (texture.layers == 0 || texture.layers > 256) {
    return misuse("it can have 1 to 256 layers, not {}", texture.layers);
  }
  if (texture.samples != 1 && (texture.samples != 4 || !target || texture.layers != 1)) {
    return misuse("it cannot have {} samples", texture.samples);
  }
  if (texture.usage == TextureUsage::storage &&
      (texture.format != Format::rgba8 || texture.layers != 1 || texture.levels != 1)) {
    return misuse("a storage texture has one layer and one level of rgba8");
  }
  if (is_depth(texture.format) && !target) {
    return misuse("a depth texture must be a target");
  }
  return {};
}

Result<> Validator::check_binding(BindingType type, const Binding& binding) const {
  bool fits = false;
  std::string_view label;
  if (const auto* buffer = std::get_if<Buffer>(&binding)) {
    ORRERY_TRY_ASSIGN(const BufferDescriptor* found, describe(*buffer, "bound buffer"));
    fits = (type == BindingType::uniform_buffer && found->usage == BufferUsage::uniform) ||
           (type == BindingType::storage_buffer && found->usage == BufferUsage::storage);
    label = found->label;
  } else if (const auto* texture = std::get_if<Texture>(&binding)) {
    ORRERY_TRY_ASSIGN(const TextureDescriptor* found, describe(*texture, "bound texture"));
    fits = type == binding_type(*found) ||
           (type == BindingType::storage_texture && found->usage == TextureUsage::storage);
    label = found->label;
  } else {
    ORRERY_TRY_ASSIGN(const SamplerDescriptor* found,
                      describe(std::get<Sampler>(binding), "bound sampler"));
    fits = type == (found->compare ? BindingType::comparison_sampler : BindingType::sampler);
    label = found->label;
  }
  if (!fits) {
    return misuse("'{}' is not of the type that the layout has in its place", label);
  }
  return {};
}

Result<> Validator::check(const BindingsDescriptor& bindings) const {
  ORRERY_TRY_ASSIGN(const LayoutDescriptor* layout, describe(bindings.layout, "layout"));
  if (bindings.resources.size() != layout->types.size()) {
    return misuse("layout '{}' takes {} resources, not {}", layout->label, layout->types.size(),
                  bindings.resources.size());
  }
  for (std::size_t index = 0; index < layout->types.size(); ++index) {
    ORRERY_TRY(check_binding(layout->types[index], bindings.resources[index]));
  }
  return {};
}

Result<> Validator::check_program(Shader shader, std::span<const Layout> layouts) const {
  ORRERY_TRY(describe(shader, "shader"));
  if (layouts.size() > max_groups) {
    return misuse("it can have at most {} layouts", max_groups);
  }
  for (const Layout layout : layouts) {
    ORRERY_TRY(describe(layout, "layout"));
  }
  return {};
}

Result<> Validator::check(const KernelDescriptor& kernel) const {
  return check_program(kernel.shader, kernel.layouts);
}

Result<> Validator::check(const PipelineDescriptor& pipeline) const {
  ORRERY_TRY(check_program(pipeline.shader, pipeline.layouts));
  if (pipeline.streams.size() > max_streams) {
    return misuse("it can have at most {} streams", max_streams);
  }
  if (pipeline.color && (is_depth(*pipeline.color) || pipeline.fragment_entry.empty())) {
    return misuse("a colour target needs a colour format and a fragment entry");
  }
  if (pipeline.depth ? !is_depth(pipeline.depth->format) : !pipeline.color) {
    return misuse("it needs a colour target, or a depth target of a depth format");
  }
  return {};
}

Result<> Validator::check_write(Buffer buffer, std::uint64_t offset, std::size_t size) const {
  ORRERY_TRY_ASSIGN(const BufferDescriptor* found, describe(buffer, "buffer"));
  if (offset % 4 != 0 || size % 4 != 0 || offset > found->size || size > found->size - offset) {
    return misuse("{} bytes at {} are not whole words inside the {} bytes of '{}'", size, offset,
                  found->size, found->label);
  }
  return {};
}

Result<> Validator::check_write(Texture texture, const TextureRegion& region,
                                std::size_t size) const {
  ORRERY_TRY_ASSIGN(const TextureDescriptor* found, describe(texture, "texture"));
  if (found->usage != TextureUsage::upload || region.level >= found->levels) {
    return misuse("'{}' has no level {} to upload to", found->label, region.level);
  }
  const auto [width, height] = region.size;
  if (std::uint64_t{region.x} + width > std::max(found->size.width >> region.level, 1U) ||
      std::uint64_t{region.y} + height > std::max(found->size.height >> region.level, 1U)) {
    return misuse("the region reaches outside '{}'", found->label);
  }
  if (size != std::uint64_t{width} * height * bytes_per_pixel(found->format)) {
    return misuse("{} bytes are not {}x{} pixels of '{}'", size, width, height, found->label);
  }
  return {};
}

Result<> Validator::check_read(Texture texture) const {
  ORRERY_TRY_ASSIGN(const TextureDescriptor* found, describe(texture, "texture"));
  if (found->usage != TextureUsage::target || found->samples != 1 || is_depth(found->format)) {
    return misuse("'{}' is not a colour target with one sample", found->label);
  }
  return {};
}

Result<> Validator::check_targets(const Pass& pass) const {
  const TextureDescriptor* color = nullptr;
  if (pass.color.texture || !pass.depth.texture) {
    ORRERY_TRY_ASSIGN(color, describe(pass.color.texture, "colour target"));
    if (color->usage != TextureUsage::target || is_depth(color->format)) {
      return misuse("'{}' is not a colour target", color->label);
    }
  }
  if (pass.depth.texture) {
    ORRERY_TRY_ASSIGN(const TextureDescriptor* depth, describe(pass.depth.texture, "depth target"));
    if (!is_depth(depth->format) || pass.depth.layer >= depth->layers) {
      return misuse("'{}' has no depth layer {}", depth->label, pass.depth.layer);
    }
    if (color != nullptr && (color->size != depth->size || color->samples != depth->samples)) {
      return misuse("'{}' and '{}' differ in size or samples", color->label, depth->label);
    }
  }
  return {};
}

Result<> Validator::check_fit(const PipelineDescriptor& pipeline, const Pass& pass) const {
  const auto fits = [&](Texture target, std::optional<Format> format) {
    if (!target) {
      return !format;
    }
    const TextureDescriptor& texture = resources_[target].descriptor;
    return format == texture.format && pipeline.samples == texture.samples;
  };
  if (!fits(pass.color.texture, pipeline.color) ||
      !fits(pass.depth.texture,
            pipeline.depth.transform([](auto depth) { return depth.format; }))) {
    return misuse("pipeline '{}' is for targets of other formats or samples", pipeline.label);
  }
  return {};
}

Result<> Validator::check_group(Bindings group, Layout layout, const Pass& pass) const {
  ORRERY_TRY_ASSIGN(const BindingsDescriptor* bindings, describe(group, "group of bindings"));
  if (bindings->layout != layout) {
    return misuse("bindings '{}' do not have the pipeline's layout", bindings->label);
  }
  for (const Binding& binding : bindings->resources) {
    if (binding == Binding(pass.color.texture) || binding == Binding(pass.depth.texture)) {
      return misuse("bindings '{}' read a texture that the pass draws to", bindings->label);
    }
  }
  return check(*bindings);
}

Result<> Validator::check_range(Buffer buffer, BufferUsage usage, std::uint64_t end) const {
  const std::string_view role = usage == BufferUsage::index ? "index buffer" : "vertex buffer";
  ORRERY_TRY_ASSIGN(const BufferDescriptor* found, describe(buffer, role));
  if (found->usage != usage) {
    return misuse("'{}' was not made as the {} that it is used as", found->label, role);
  }
  if (end > found->size) {
    return misuse("a draw reads {} bytes of '{}', which has {}", end, found->label, found->size);
  }
  return {};
}

Result<> Validator::check_draw(const Draw& draw, const Pass& pass) const {
  ORRERY_TRY_ASSIGN(const PipelineDescriptor* pipeline, describe(draw.pipeline, "pipeline"));
  ORRERY_TRY(check_fit(*pipeline, pass));
  for (std::size_t group = 0; group < pipeline->layouts.size(); ++group) {
    ORRERY_TRY(check_group(draw.bindings[group], pipeline->layouts[group], pass));
  }
  const std::uint64_t end = std::uint64_t{draw.first} + draw.count;
  if (draw.indices) {
    ORRERY_TRY(check_range(draw.indices, BufferUsage::index, end * sizeof(std::uint32_t)));
  }
  // The GPU keeps reads through an index in bounds by itself.
  const std::uint64_t vertices = draw.indices ? 0 : end;
  const std::uint64_t instances = std::uint64_t{draw.first_instance} + draw.instance_count;
  for (std::size_t index = 0; index < pipeline->streams.size(); ++index) {
    const VertexStream& stream = pipeline->streams[index];
    ORRERY_TRY(check_range(draw.streams[index], BufferUsage::vertex,
                           (stream.per_instance ? instances : vertices) * stream.stride));
  }
  return {};
}

Result<> Validator::check_dispatch(const Dispatch& dispatch, const Pass& pass) const {
  if (pass.color.texture || pass.depth.texture || !pass.draws.empty()) {
    return misuse("a pass with dispatches has no targets and no draws");
  }
  if (std::max(dispatch.workgroups.width, dispatch.workgroups.height) > 65535) {
    return misuse("a dispatch has at most 65535 workgroups a side");
  }
  ORRERY_TRY_ASSIGN(const KernelDescriptor* kernel, describe(dispatch.kernel, "kernel"));
  for (std::size_t group = 0; group < kernel->layouts.size(); ++group) {
    ORRERY_TRY(check_group(dispatch.bindings[group], kernel->layouts[group], pass));
  }
  return {};
}

Result<> Validator::check(const Pass& pass) const {
  for (const Dispatch& dispatch : pass.dispatches) {
    ORRERY_TRY(check_dispatch(dispatch, pass));
  }
  if (pass.dispatches.empty()) {
    ORRERY_TRY(check_targets(pass));
  }
  for (const Draw& draw : pass.draws) {
    ORRERY_TRY(check_draw(draw, pass));
  }
  return {};
}

}  // namespace orrery::rhi::detail
