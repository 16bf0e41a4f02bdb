#include <orrery/view/rhi/detail/validate.hpp>

#include <algorithm>
#include <bit>

namespace orrery::rhi::detail {

namespace {

bool can_bind(const TextureDescriptor& image, BindingType type) {
  using enum BindingType;
  if (image.samples > 1) {
    return type == multisampled_texture;
  }
  if (image.format == Format::rgba32_uint) {
    return type == integer_texture;
  }
  const BindingType written =
      image.format == Format::rgba8 ? storage_texture : float_storage_texture;
  return type == unfiltered_texture || type == (is_depth(image.format) ? depth_texture : texture) ||
         (type == written && takes_dispatches(image.usage));
}

bool can_bind(const BufferDescriptor& buffer, BindingType type) {
  using enum BindingType;
  return type == uniform_buffer ? buffer.usage == BufferUsage::uniform
                                : buffer.usage == BufferUsage::storage &&
                                      (type == storage_buffer || type == writable_buffer);
}

}  // namespace

Result<> Validator::need(bool feature, std::string_view what) const {
  if (!feature) {
    return fail("gpu_limit", "{} has no {}", adapter_.name, what)
        .hint("Use a lower --quality, or another --backend.");
  }
  return {};
}

Result<> Validator::check(const SamplerDescriptor& sampler) const {
  const int most = sampler.filter == Filter::linear && !sampler.compare ? 16 : 1;
  if (sampler.anisotropy < 1 || sampler.anisotropy > most) {
    return misuse("its anisotropy can be 1 to {}, not {}", most, sampler.anisotropy);
  }
  return {};
}

Result<> Validator::check(const LayoutDescriptor& layout) const {
  using enum BindingType;
  constexpr std::array stored{storage_buffer, writable_buffer, storage_texture,
                              float_storage_texture};
  return need(
      adapter_.compute || std::ranges::find_first_of(layout.types, stored) == layout.types.end(),
      "storage for shaders");
}

Result<> Validator::check(const BufferDescriptor& buffer) const {
  ORRERY_TRY(need(adapter_.compute || buffer.usage != BufferUsage::storage, "storage buffers"));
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
  if (texture.samples != 1 && (texture.samples != 4 || !target)) {
    return misuse("it cannot have {} samples", texture.samples);
  }
  if (takes_dispatches(texture.usage) &&
      ((texture.format != Format::rgba8 && texture.format != Format::rgba16_float) ||
       texture.levels != 1)) {
    return misuse("a storage texture has one level of rgba8 or rgba16_float");
  }
  if (is_compressed(texture.format) &&
      (target || stored_size(texture.format, texture.size) != texture.size)) {
    return misuse("a compressed texture is uploaded, and its sides are multiples of 4");
  }
  ORRERY_TRY(need(adapter_.compressed_textures || !is_compressed(texture.format), "BC7 textures"));
  ORRERY_TRY(need(adapter_.multisampling || texture.samples == 1, "multisampled textures"));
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
    fits = can_bind(*found, type);
    label = found->label;
  } else if (const auto* range = std::get_if<BufferRange>(&binding)) {
    ORRERY_TRY_ASSIGN(const BufferDescriptor* found, describe(range->buffer, "bound buffer"));
    if (range->offset % range_alignment != 0 || range->size == 0 ||
        std::uint64_t{range->offset} + range->size > found->size) {
      return misuse("{} bytes at {} are no aligned part of '{}'", range->size, range->offset,
                    found->label);
    }
    fits = can_bind(*found, type);
    label = found->label;
  } else if (const auto* texture = std::get_if<Texture>(&binding)) {
    ORRERY_TRY_ASSIGN(const TextureDescriptor* found, describe(*texture, "bound texture"));
    fits = can_bind(*found, type);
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
  ORRERY_TRY(need(adapter_.compute, "compute shaders"));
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
  if (pipeline.more_colors.size() > (pipeline.color ? 3U : 0U) ||
      std::ranges::any_of(pipeline.more_colors, is_depth)) {
    return misuse("it can have up to three more colour targets after its first");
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
  const Size stored = stored_size(found->format, region.size);
  if (size != std::uint64_t{stored.width} * stored.height * bytes_per_pixel(found->format)) {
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

}  // namespace orrery::rhi::detail
