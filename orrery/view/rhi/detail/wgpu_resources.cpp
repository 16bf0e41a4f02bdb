#include <orrery/view/rhi/detail/wgpu.hpp>

#include <utility>

namespace orrery::rhi::detail {

namespace {

/// The entry for `value` in a table that follows the order of its enumeration.
template <class Enumeration, class... Entries>
auto pick(Enumeration value, Entries... entries) {
  return std::array{entries...}[std::to_underlying(value)];
}

WGPUAddressMode to_wgpu(Wrap wrap) {
  return pick(wrap, WGPUAddressMode_Repeat, WGPUAddressMode_ClampToEdge,
              WGPUAddressMode_MirrorRepeat);
}

WGPUCompareFunction to_wgpu(Compare compare) {
  return pick(compare, WGPUCompareFunction_Always, WGPUCompareFunction_Greater,
              WGPUCompareFunction_GreaterEqual, WGPUCompareFunction_Equal);
}

WGPUVertexFormat to_wgpu(VertexFormat format) {
  return pick(format, WGPUVertexFormat_Float32x2, WGPUVertexFormat_Float32x3,
              WGPUVertexFormat_Float32x4, WGPUVertexFormat_Unorm16x4, WGPUVertexFormat_Uint32);
}

using detail::to_wgpu;

WGPUBindGroupLayoutEntry layout_entry(BindingType type, std::size_t index) {
  WGPUBindGroupLayoutEntry entry{
      .binding = static_cast<std::uint32_t>(index),
      .visibility = WGPUShaderStage_Vertex | WGPUShaderStage_Fragment | WGPUShaderStage_Compute};
  switch (type) {
    case BindingType::uniform_buffer:
      entry.buffer.type = WGPUBufferBindingType_Uniform;
      break;
    case BindingType::storage_buffer:
      entry.buffer.type = WGPUBufferBindingType_ReadOnlyStorage;
      break;
    case BindingType::writable_buffer:
      entry.visibility = WGPUShaderStage_Compute;
      entry.buffer.type = WGPUBufferBindingType_Storage;
      break;
    case BindingType::unfiltered_texture:
      entry.texture = {.sampleType = WGPUTextureSampleType_UnfilterableFloat,
                       .viewDimension = WGPUTextureViewDimension_2D};
      break;
    case BindingType::integer_texture:
      entry.texture = {.sampleType = WGPUTextureSampleType_Uint,
                       .viewDimension = WGPUTextureViewDimension_2D};
      break;
    case BindingType::texture:
      entry.texture = {.sampleType = WGPUTextureSampleType_Float,
                       .viewDimension = WGPUTextureViewDimension_2D};
      break;
    case BindingType::multisampled_texture:
      entry.texture = {.sampleType = WGPUTextureSampleType_UnfilterableFloat,
                       .viewDimension = WGPUTextureViewDimension_2D,
                       .multisampled = 1};
      break;
    case BindingType::depth_texture:
      entry.texture = {.sampleType = WGPUTextureSampleType_Depth,
                       .viewDimension = WGPUTextureViewDimension_2D};
      break;
    case BindingType::storage_texture:
    case BindingType::float_storage_texture:
      entry.visibility = WGPUShaderStage_Compute;
      entry.storageTexture = {
          .access = WGPUStorageTextureAccess_WriteOnly,
          .format =
              to_wgpu(type == BindingType::storage_texture ? Format::rgba8 : Format::rgba16_float),
          .viewDimension = WGPUTextureViewDimension_2D};
      break;
    case BindingType::sampler:
      entry.sampler.type = WGPUSamplerBindingType_Filtering;
      break;
    case BindingType::comparison_sampler:
      entry.sampler.type = WGPUSamplerBindingType_Comparison;
      break;
  }
  return entry;
}

WGPUDepthStencilState depth_state(const DepthState& depth) {
  const WGPUStencilFaceState unused{WGPUCompareFunction_Always, WGPUStencilOperation_Keep,
                                    WGPUStencilOperation_Keep, WGPUStencilOperation_Keep};
  return {.format = to_wgpu(depth.format),
          .depthWriteEnabled = depth.write ? WGPUOptionalBool_True : WGPUOptionalBool_False,
          .depthCompare = to_wgpu(depth.compare),
          .stencilFront = unused,
          .stencilBack = unused,
          .depthBiasSlopeScale = depth.slope_bias};
}

WGPUBlendState blend_state(Blend blend) {
  if (blend == Blend::add) {
    const WGPUBlendComponent sum{WGPUBlendOperation_Add, WGPUBlendFactor_One, WGPUBlendFactor_One};
    return {sum, sum};
  }
  const WGPUBlendFactor alpha = blend == Blend::over ? WGPUBlendFactor_One : WGPUBlendFactor_Zero;
  return {.color = {WGPUBlendOperation_Add, WGPUBlendFactor_One, WGPUBlendFactor_OneMinusSrcAlpha},
          .alpha = {WGPUBlendOperation_Add, alpha, WGPUBlendFactor_OneMinusSrcAlpha}};
}

/// The vertex layouts of a pipeline, and the attributes that they point to.
struct VertexLayouts {
  explicit VertexLayouts(std::span<const VertexStream> streams) {
    std::uint32_t location = 0;
    for (std::size_t index = 0; index < streams.size(); ++index) {
      const VertexStream& stream = streams[index];
      for (const VertexAttribute& attribute : stream.attributes) {
        attributes[index].push_back({to_wgpu(attribute.format), attribute.offset, location++});
      }
      layouts.push_back(
          {stream.per_instance ? WGPUVertexStepMode_Instance : WGPUVertexStepMode_Vertex,
           stream.stride, attributes[index].size(), attributes[index].data()});
    }
  }

  std::array<std::vector<WGPUVertexAttribute>, max_streams> attributes;
  std::vector<WGPUVertexBufferLayout> layouts;
};

class Factory {
 public:
  Factory(WGPUDevice device, const Resources& resources) : device_(device), resources_(resources) {}

  NativePointer operator()(const BufferDescriptor* buffer) const {
    const WGPUBufferDescriptor descriptor{
        .label = to_wgpu(buffer->label),
        .usage = WGPUBufferUsage_CopyDst |
                 pick(buffer->usage, WGPUBufferUsage_Vertex, WGPUBufferUsage_Index,
                      WGPUBufferUsage_Uniform,
                      WGPUBufferUsage_Storage | WGPUBufferUsage_Vertex | WGPUBufferUsage_Index |
                          WGPUBufferUsage_Indirect | WGPUBufferUsage_CopySrc,
                      WGPUBufferUsage_MapRead),
        .size = buffer->size};
    return wrap(wgpuDeviceCreateBuffer(device_, &descriptor));
  }

  NativePointer operator()(const TextureDescriptor* texture) const {
    const bool target = texture->usage == TextureUsage::target;
    const bool readable = target && texture->samples == 1 && !is_depth(texture->format);
    const WGPUTextureDescriptor descriptor{
        .label = to_wgpu(texture->label),
        .usage = WGPUTextureUsage_TextureBinding |
                 pick(texture->usage, WGPUTextureUsage_CopyDst, WGPUTextureUsage_RenderAttachment,
                      WGPUTextureUsage_StorageBinding,
                      WGPUTextureUsage_StorageBinding | WGPUTextureUsage_RenderAttachment) |
                 (readable ? WGPUTextureUsage_CopySrc : WGPUTextureUsage_None),
        .dimension = WGPUTextureDimension_2D,
        .size = {texture->size.width, texture->size.height, 1},
        .format = to_wgpu(texture->format),
        .mipLevelCount = texture->levels,
        .sampleCount = texture->samples};
    auto native = std::make_unique<NativeTexture>(wgpuDeviceCreateTexture(device_, &descriptor));
    native->whole.reset(wgpuTextureCreateView(native->object.get(), nullptr));
    return native;
  }

  NativePointer operator()(const SamplerDescriptor* sampler) const {
    const bool nearest = sampler->filter == Filter::nearest;
    const WGPUSamplerDescriptor descriptor{
        .label = to_wgpu(sampler->label),
        .addressModeU = to_wgpu(sampler->wrap_u),
        .addressModeV = to_wgpu(sampler->wrap_v),
        .addressModeW = WGPUAddressMode_ClampToEdge,
        .magFilter = nearest ? WGPUFilterMode_Nearest : WGPUFilterMode_Linear,
        .minFilter = nearest ? WGPUFilterMode_Nearest : WGPUFilterMode_Linear,
        .mipmapFilter =
            sampler->compare ? WGPUMipmapFilterMode_Nearest : WGPUMipmapFilterMode_Linear,
        .lodMaxClamp = 32,
        .compare = sampler->compare ? to_wgpu(*sampler->compare) : WGPUCompareFunction_Undefined,
        .maxAnisotropy = sampler->anisotropy};
    return wrap(wgpuDeviceCreateSampler(device_, &descriptor));
  }

  NativePointer operator()(const ShaderDescriptor* shader) const {
    const WGPUShaderSourceWGSL source{.chain = {.sType = WGPUSType_ShaderSourceWGSL},
                                      .code = to_wgpu(shader->source)};
    const WGPUShaderModuleDescriptor descriptor{&source.chain, to_wgpu(shader->label)};
    return wrap(wgpuDeviceCreateShaderModule(device_, &descriptor));
  }

  NativePointer operator()(const LayoutDescriptor* layout) const {
    std::vector<WGPUBindGroupLayoutEntry> entries;
    entries.reserve(layout->types.size());
    for (const BindingType type : layout->types) {
      entries.push_back(layout_entry(type, entries.size()));
    }
    const WGPUBindGroupLayoutDescriptor descriptor{
        .label = to_wgpu(layout->label), .entryCount = entries.size(), .entries = entries.data()};
    return wrap(wgpuDeviceCreateBindGroupLayout(device_, &descriptor));
  }

  NativePointer operator()(const BindingsDescriptor* bindings) const {
    std::vector<WGPUBindGroupEntry> entries;
    for (const Binding& binding : bindings->resources) {
      WGPUBindGroupEntry entry{.binding = static_cast<std::uint32_t>(entries.size())};
      if (const auto* buffer = std::get_if<Buffer>(&binding)) {
        entry.buffer = object_of<WGPUBuffer>(resources_[*buffer]);
        entry.size = WGPU_WHOLE_SIZE;
      } else if (const auto* range = std::get_if<BufferRange>(&binding)) {
        entry.buffer = object_of<WGPUBuffer>(resources_[range->buffer]);
        entry.offset = range->offset;
        entry.size = range->size;
      } else if (const auto* texture = std::get_if<Texture>(&binding)) {
        entry.textureView = texture_of(resources_[*texture]).whole.get();
      } else {
        entry.sampler = object_of<WGPUSampler>(resources_[std::get<Sampler>(binding)]);
      }
      entries.push_back(entry);
    }
    const WGPUBindGroupDescriptor descriptor{
        .label = to_wgpu(bindings->label),
        .layout = object_of<WGPUBindGroupLayout>(resources_[bindings->layout]),
        .entryCount = entries.size(),
        .entries = entries.data()};
    return wrap(wgpuDeviceCreateBindGroup(device_, &descriptor));
  }

  NativePointer operator()(const PipelineDescriptor* pipeline) const {
    const Reference<WGPUPipelineLayout> layout = pipeline_layout(pipeline->layouts);
    const VertexLayouts streams(pipeline->streams);
    auto* const shader = object_of<WGPUShaderModule>(resources_[pipeline->shader]);
    const WGPUBlendState blend = blend_state(pipeline->blend);
    std::vector<WGPUColorTargetState> targets;
    if (pipeline->color) {
      targets.push_back({.format = to_wgpu(*pipeline->color),
                         .blend = pipeline->blend == Blend::none ? nullptr : &blend,
                         .writeMask = WGPUColorWriteMask_All});
    }
    for (const Format format : pipeline->more_colors) {
      targets.push_back({.format = to_wgpu(format), .writeMask = WGPUColorWriteMask_All});
    }
    const WGPUFragmentState fragment{.module = shader,
                                     .entryPoint = to_wgpu(pipeline->fragment_entry),
                                     .targetCount = targets.size(),
                                     .targets = targets.data()};
    const WGPUDepthStencilState depth = depth_state(pipeline->depth.value_or(DepthState{}));
    const WGPURenderPipelineDescriptor descriptor{
        .label = to_wgpu(pipeline->label),
        .layout = layout.get(),
        .vertex = {.module = shader,
                   .entryPoint = to_wgpu(pipeline->vertex_entry),
                   .bufferCount = streams.layouts.size(),
                   .buffers = streams.layouts.data()},
        .primitive = primitive_state(*pipeline),
        .depthStencil = pipeline->depth ? &depth : nullptr,
        .multisample = {.count = pipeline->samples, .mask = ~0U},
        .fragment = pipeline->fragment_entry.empty() ? nullptr : &fragment};
    return wrap(wgpuDeviceCreateRenderPipeline(device_, &descriptor));
  }

  NativePointer operator()(const KernelDescriptor* kernel) const {
    const Reference<WGPUPipelineLayout> layout = pipeline_layout(kernel->layouts);
    const WGPUComputePipelineDescriptor descriptor{
        .label = to_wgpu(kernel->label),
        .layout = layout.get(),
        .compute = {.module = object_of<WGPUShaderModule>(resources_[kernel->shader]),
                    .entryPoint = to_wgpu(kernel->entry)}};
    return wrap(wgpuDeviceCreateComputePipeline(device_, &descriptor));
  }

 private:
  template <class Object>
  static NativePointer wrap(Object object) {
    return std::make_unique<NativeObject<Object>>(object);
  }

  [[nodiscard]] Reference<WGPUPipelineLayout> pipeline_layout(std::span<const Layout> ids) const {
    std::vector<WGPUBindGroupLayout> layouts;
    for (const Layout id : ids) {
      layouts.push_back(object_of<WGPUBindGroupLayout>(resources_[id]));
    }
    const WGPUPipelineLayoutDescriptor descriptor{.bindGroupLayoutCount = layouts.size(),
                                                  .bindGroupLayouts = layouts.data()};
    return Reference<WGPUPipelineLayout>(wgpuDeviceCreatePipelineLayout(device_, &descriptor));
  }

  [[nodiscard]] WGPUPrimitiveState primitive_state(const PipelineDescriptor& pipeline) const {
    const bool clamp = pipeline.depth && pipeline.depth->clamp &&
                       wgpuDeviceHasFeature(device_, WGPUFeatureName_DepthClipControl) != 0;
    return {.topology = pick(pipeline.topology, WGPUPrimitiveTopology_TriangleList,
                             WGPUPrimitiveTopology_LineList, WGPUPrimitiveTopology_PointList),
            .frontFace = pipeline.clockwise ? WGPUFrontFace_CW : WGPUFrontFace_CCW,
            .cullMode = pipeline.cull_back_faces ? WGPUCullMode_Back : WGPUCullMode_None,
            .unclippedDepth = clamp ? 1U : 0U};
  }

  WGPUDevice device_;
  const Resources& resources_;
};

}  // namespace

WGPUTextureFormat to_wgpu(Format format) {
  return pick(format, WGPUTextureFormat_RG8Unorm, WGPUTextureFormat_RGBA8Unorm,
              WGPUTextureFormat_RGBA8UnormSrgb, WGPUTextureFormat_BGRA8Unorm,
              WGPUTextureFormat_RGBA16Float, WGPUTextureFormat_RGBA32Uint,
              WGPUTextureFormat_BC7RGBAUnorm, WGPUTextureFormat_BC7RGBAUnormSrgb,
              WGPUTextureFormat_Depth16Unorm, WGPUTextureFormat_Depth32Float);
}

NativePointer create_native(WGPUDevice device, AnyDescriptor descriptor,
                            const Resources& resources) {
  return std::visit(Factory(device, resources), descriptor);
}

}  // namespace orrery::rhi::detail
