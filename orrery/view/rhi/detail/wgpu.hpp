#pragma once

#include <orrery/view/rhi/detail/backend.hpp>

#include <wgpu.h>

#include <string_view>

// What the files of the wgpu back end share.

namespace orrery::rhi::detail {

struct Release {
  void operator()(WGPUAdapter object) const { wgpuAdapterRelease(object); }
  void operator()(WGPUBindGroup object) const { wgpuBindGroupRelease(object); }
  void operator()(WGPUBindGroupLayout object) const { wgpuBindGroupLayoutRelease(object); }
  void operator()(WGPUBuffer object) const { wgpuBufferRelease(object); }
  void operator()(WGPUCommandBuffer object) const { wgpuCommandBufferRelease(object); }
  void operator()(WGPUCommandEncoder object) const { wgpuCommandEncoderRelease(object); }
  void operator()(WGPUComputePassEncoder object) const { wgpuComputePassEncoderRelease(object); }
  void operator()(WGPUComputePipeline object) const { wgpuComputePipelineRelease(object); }
  void operator()(WGPUDevice object) const { wgpuDeviceRelease(object); }
  void operator()(WGPUInstance object) const { wgpuInstanceRelease(object); }
  void operator()(WGPUPipelineLayout object) const { wgpuPipelineLayoutRelease(object); }
  void operator()(WGPUQuerySet object) const { wgpuQuerySetRelease(object); }
  void operator()(WGPUQueue object) const { wgpuQueueRelease(object); }
  void operator()(WGPURenderPassEncoder object) const { wgpuRenderPassEncoderRelease(object); }
  void operator()(WGPURenderPipeline object) const { wgpuRenderPipelineRelease(object); }
  void operator()(WGPUSampler object) const { wgpuSamplerRelease(object); }
  void operator()(WGPUShaderModule object) const { wgpuShaderModuleRelease(object); }
  void operator()(WGPUSurface object) const { wgpuSurfaceRelease(object); }
  void operator()(WGPUTexture object) const { wgpuTextureRelease(object); }
  void operator()(WGPUTextureView object) const { wgpuTextureViewRelease(object); }
};

/// One reference to a wgpu object. wgpu holds its own for as long as the GPU uses the object.
template <class Object>
using Reference = std::unique_ptr<std::remove_pointer_t<Object>, Release>;

template <class Object>
struct NativeObject : Native {
  explicit NativeObject(Object created) : object(created) {}

  Reference<Object> object;
};

struct NativeTexture : NativeObject<WGPUTexture> {
  using NativeObject::NativeObject;

  Reference<WGPUTextureView> whole;
};

template <class Object, class Descriptor>
Object object_of(const Resource<Descriptor>& resource) {
  return static_cast<const NativeObject<Object>&>(*resource.native).object.get();
}

inline const NativeTexture& texture_of(const Resource<TextureDescriptor>& resource) {
  return static_cast<const NativeTexture&>(*resource.native);
}

inline WGPUStringView to_wgpu(std::string_view text) {
  return {text.data(), text.size()};
}

inline std::string to_string(WGPUStringView text) {
  if (text.data == nullptr) {
    return {};
  }
  return text.length == WGPU_STRLEN ? std::string(text.data) : std::string(text.data, text.length);
}

WGPUTextureFormat to_wgpu(Format format);

/// Makes the wgpu object for a valid descriptor. Errors go to the device's error scope.
NativePointer create_native(WGPUDevice device, AnyDescriptor descriptor,
                            const Resources& resources);

/// Where a pass writes its start, and after that its end.
struct PassTimer {
  WGPUQuerySet queries = nullptr;  ///< Null for a pass that is not timed.
  std::uint32_t index = 0;
};

void encode_pass(WGPUCommandEncoder commands, const Pass& pass, PassTimer timer,
                 const Resources& resources);

struct Adapter {
  Reference<WGPUInstance> instance;
  Reference<WGPUSurface> surface;  ///< Null without a window.
  Reference<WGPUAdapter> adapter;
  AdapterInfo info;
  Format surface_format = Format::bgra8;
  WGPUPresentMode quickest_mode = WGPUPresentMode_Fifo;  ///< For presenting without vsync.
};

/// The best adapter that can draw to the window, if there is one.
Result<Adapter> find_adapter(const DeviceOptions& options);

}  // namespace orrery::rhi::detail
