#include <orrery/view/rhi/detail/wgpu.hpp>

namespace orrery::rhi::detail {

namespace {

void set_viewport(WGPURenderPassEncoder encoder, const Viewport& viewport) {
  const auto& [area, scissor] = viewport;
  wgpuRenderPassEncoderSetViewport(encoder, static_cast<float>(area.x), static_cast<float>(area.y),
                                   static_cast<float>(area.size.width),
                                   static_cast<float>(area.size.height), 0, 1);
  wgpuRenderPassEncoderSetScissorRect(encoder, scissor.x, scissor.y, scissor.size.width,
                                      scissor.size.height);
}

void encode_draws(WGPURenderPassEncoder encoder, const Pass& pass, const Resources& resources) {
  Draw set;
  const Rect whole{
      .size =
          resources[pass.depth.texture ? pass.depth.texture : pass.color.texture].descriptor.size};
  for (const Draw& draw : pass.draws) {
    if (std::exchange(set.viewport, draw.viewport) != draw.viewport) {
      set_viewport(encoder, draw.viewport.value_or(Viewport{whole, whole}));
    }
    const Resource<PipelineDescriptor>& pipeline = resources[draw.pipeline];
    if (std::exchange(set.pipeline, draw.pipeline) != draw.pipeline) {
      wgpuRenderPassEncoderSetPipeline(encoder, object_of<WGPURenderPipeline>(pipeline));
    }
    for (std::uint32_t group = 0; group < pipeline.descriptor.layouts.size(); ++group) {
      const Bindings bindings = draw.bindings[group];
      if (std::exchange(set.bindings[group], bindings) != bindings) {
        wgpuRenderPassEncoderSetBindGroup(
            encoder, group, object_of<WGPUBindGroup>(resources[bindings]), 0, nullptr);
      }
    }
    for (std::uint32_t stream = 0; stream < pipeline.descriptor.streams.size(); ++stream) {
      const Buffer buffer = draw.streams[stream];
      if (std::exchange(set.streams[stream], buffer) != buffer) {
        wgpuRenderPassEncoderSetVertexBuffer(
            encoder, stream, object_of<WGPUBuffer>(resources[buffer]), 0, WGPU_WHOLE_SIZE);
      }
    }
    if (!draw.indices) {
      wgpuRenderPassEncoderDraw(encoder, draw.count, draw.instance_count, draw.first,
                                draw.first_instance);
      continue;
    }
    if (std::exchange(set.indices, draw.indices) != draw.indices) {
      wgpuRenderPassEncoderSetIndexBuffer(encoder, object_of<WGPUBuffer>(resources[draw.indices]),
                                          WGPUIndexFormat_Uint32, 0, WGPU_WHOLE_SIZE);
    }
    if (draw.arguments) {
      wgpuRenderPassEncoderMultiDrawIndexedIndirect(
          encoder, object_of<WGPUBuffer>(resources[draw.arguments]),
          draw.first * sizeof(DrawArguments), draw.count);
      continue;
    }
    wgpuRenderPassEncoderDrawIndexed(encoder, draw.count, draw.instance_count, draw.first, 0,
                                     draw.first_instance);
  }
}

void encode_render_pass(WGPUCommandEncoder commands, const Pass& pass, PassTimer timer,
                        const Resources& resources) {
  std::vector<WGPURenderPassColorAttachment> colors;
  const auto attach = [&](const ColorTarget& target) {
    const auto [r, g, b, a] = target.clear.value_or(Color{});
    colors.push_back({.view = texture_of(resources[target.texture]).whole.get(),
                      .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                      .loadOp = target.clear ? WGPULoadOp_Clear : WGPULoadOp_Load,
                      .storeOp = WGPUStoreOp_Store,
                      .clearValue = {r, g, b, a}});
  };
  WGPURenderPassDepthStencilAttachment depth{
      .depthLoadOp = pass.depth.clear ? WGPULoadOp_Clear : WGPULoadOp_Load,
      .depthStoreOp = pass.depth.keep ? WGPUStoreOp_Store : WGPUStoreOp_Discard};
  const WGPURenderPassTimestampWrites times{timer.queries, timer.index, timer.index + 1};
  WGPURenderPassDescriptor descriptor{
      .label = to_wgpu(pass.label), .timestampWrites = timer.queries != nullptr ? &times : nullptr};
  if (pass.color.texture) {
    attach(pass.color);
    for (const ColorTarget& target : pass.more_colors) {
      attach(target);
    }
    descriptor.colorAttachmentCount = colors.size();
    descriptor.colorAttachments = colors.data();
  }
  if (pass.depth.texture) {
    depth.view = texture_of(resources[pass.depth.texture]).whole.get();
    descriptor.depthStencilAttachment = &depth;
  }
  const Reference<WGPURenderPassEncoder> encoder(
      wgpuCommandEncoderBeginRenderPass(commands, &descriptor));
  encode_draws(encoder.get(), pass, resources);
  wgpuRenderPassEncoderEnd(encoder.get());
}

void encode_compute_pass(WGPUCommandEncoder commands, const Pass& pass, PassTimer timer,
                         const Resources& resources) {
  const WGPUComputePassTimestampWrites times{timer.queries, timer.index, timer.index + 1};
  const WGPUComputePassDescriptor descriptor{
      .label = to_wgpu(pass.label), .timestampWrites = timer.queries != nullptr ? &times : nullptr};
  const Reference<WGPUComputePassEncoder> encoder(
      wgpuCommandEncoderBeginComputePass(commands, &descriptor));
  for (const auto& [id, bindings, workgroups] : pass.dispatches) {
    const Resource<KernelDescriptor>& kernel = resources[id];
    wgpuComputePassEncoderSetPipeline(encoder.get(), object_of<WGPUComputePipeline>(kernel));
    for (std::uint32_t group = 0; group < kernel.descriptor.layouts.size(); ++group) {
      wgpuComputePassEncoderSetBindGroup(
          encoder.get(), group, object_of<WGPUBindGroup>(resources[bindings[group]]), 0, nullptr);
    }
    wgpuComputePassEncoderDispatchWorkgroups(encoder.get(), workgroups.width, workgroups.height, 1);
  }
  wgpuComputePassEncoderEnd(encoder.get());
}

}  // namespace

void encode_pass(WGPUCommandEncoder commands, const Pass& pass, PassTimer timer,
                 const Resources& resources) {
  (pass.dispatches.empty() ? encode_render_pass : encode_compute_pass)(commands, pass, timer,
                                                                       resources);
  for (const auto& [from, to] : pass.copies) {
    wgpuCommandEncoderCopyBufferToBuffer(commands, object_of<WGPUBuffer>(resources[from]), 0,
                                         object_of<WGPUBuffer>(resources[to]), 0,
                                         resources[from].descriptor.size);
  }
}

}  // namespace orrery::rhi::detail
