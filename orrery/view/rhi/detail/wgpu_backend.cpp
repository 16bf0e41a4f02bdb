// wgpu reports most errors through a callback, before the failing call returns. Submitting what
// such a call made, or submitting to a lost device, ends the process. So the callbacks note the
// error, and each operation looks at the note before it goes on.

#include <orrery/view/rhi/detail/validate.hpp>
#include <orrery/view/rhi/detail/wgpu.hpp>

#include <cstring>

namespace orrery::rhi {

namespace detail {
namespace {

class WgpuBackend final : public Backend {
 public:
  explicit WgpuBackend(Adapter adapter) : adapter_(std::move(adapter)) {}
  WgpuBackend(const WgpuBackend&) = delete;
  WgpuBackend& operator=(const WgpuBackend&) = delete;

  ~WgpuBackend() override {
    if (queue_ && !lost_) {
      wgpuDevicePoll(device_.get(), 1, nullptr);
    }
    // The swap chain goes before the device that made it.
    adapter_.surface.reset();
  }

  Result<> open() {
    WGPULimits limits{};
    wgpuAdapterGetLimits(adapter_.adapter.get(), &limits);
    const WGPUFeatureName depth_clamp = WGPUFeatureName_DepthClipControl;
    const WGPUDeviceDescriptor descriptor{
        .requiredFeatureCount = wgpuAdapterHasFeature(adapter_.adapter.get(), depth_clamp),
        .requiredFeatures = &depth_clamp,
        .requiredLimits = &limits,
        .deviceLostCallbackInfo = {.mode = WGPUCallbackMode_AllowSpontaneous,
                                   .callback = on_lost,
                                   .userdata1 = this},
        .uncapturedErrorCallbackInfo = {.callback = on_error, .userdata1 = this}};
    wgpuAdapterRequestDevice(
        adapter_.adapter.get(), &descriptor,
        {.mode = WGPUCallbackMode_AllowSpontaneous, .callback = on_device, .userdata1 = this});
    if (!device_) {
      return fail("no_gpu", "{} cannot be opened: {}", adapter_.info.name, error_.value_or(""))
          .hint("Update its Vulkan driver.");
    }
    queue_.reset(wgpuDeviceGetQueue(device_.get()));
    return {};
  }

  [[nodiscard]] const AdapterInfo& adapter() const override { return adapter_.info; }

  Result<NativePointer> create(AnyDescriptor descriptor, const Resources& resources) override {
    NativePointer native = create_native(device_.get(), descriptor, resources);
    ORRERY_TRY(status());
    return native;
  }

  Result<> write(const Resource<BufferDescriptor>& buffer, std::uint64_t offset,
                 std::span<const std::byte> bytes) override {
    wgpuQueueWriteBuffer(queue_.get(), object_of<WGPUBuffer>(buffer), offset, bytes.data(),
                         bytes.size());
    return status();
  }

  Result<> write(const Resource<TextureDescriptor>& texture, const TextureRegion& region,
                 std::span<const std::byte> bytes) override {
    const auto [width, height] = region.size;
    const WGPUTexelCopyTextureInfo target{
        object_of<WGPUTexture>(texture), region.level, {region.x, region.y}, WGPUTextureAspect_All};
    const WGPUTexelCopyBufferLayout layout{0, width * bytes_per_pixel(texture.descriptor.format),
                                           height};
    const WGPUExtent3D extent{width, height, 1};
    wgpuQueueWriteTexture(queue_.get(), &target, bytes.data(), bytes.size(), &layout, &extent);
    return status();
  }

  Result<> submit(std::span<const Pass> passes, const Resources& resources) override {
    const Reference<WGPUCommandEncoder> commands = begin();
    for (const Pass& pass : passes) {
      encode_pass(commands.get(), pass, resources);
    }
    return finish(commands.get());
  }

  Result<> wait() override {
    ORRERY_TRY(status());
    wgpuDevicePoll(device_.get(), 1, nullptr);
    return status();
  }

  Result<std::vector<std::uint8_t>> read(const Resource<TextureDescriptor>& texture) override {
    const auto [width, height] = texture.descriptor.size;
    const std::size_t row = std::size_t{width} * bytes_per_pixel(texture.descriptor.format);
    const std::size_t stride = (row + 255) / 256 * 256;
    const WGPUBufferDescriptor descriptor{
        .usage = WGPUBufferUsage_CopyDst | WGPUBufferUsage_MapRead, .size = stride * height};
    const Reference<WGPUBuffer> buffer(wgpuDeviceCreateBuffer(device_.get(), &descriptor));
    const WGPUTexelCopyTextureInfo source{.texture = object_of<WGPUTexture>(texture),
                                          .aspect = WGPUTextureAspect_All};
    const WGPUTexelCopyBufferInfo target{{0, static_cast<std::uint32_t>(stride), height},
                                         buffer.get()};
    const WGPUExtent3D extent{width, height, 1};
    const Reference<WGPUCommandEncoder> commands = begin();
    wgpuCommandEncoderCopyTextureToBuffer(commands.get(), &source, &target, &extent);
    ORRERY_TRY(finish(commands.get()));
    wgpuBufferMapAsync(
        buffer.get(), WGPUMapMode_Read, 0, descriptor.size,
        {.mode = WGPUCallbackMode_AllowSpontaneous, .callback = on_mapped, .userdata1 = this});
    ORRERY_TRY(wait());
    const auto* mapped = static_cast<const std::uint8_t*>(
        wgpuBufferGetConstMappedRange(buffer.get(), 0, descriptor.size));
    std::vector<std::uint8_t> pixels(row * height);
    for (std::size_t y = 0; y < height; ++y) {
      std::memcpy(&pixels[y * row], mapped + y * stride, row);
    }
    wgpuBufferUnmap(buffer.get());
    return pixels;
  }

  Result<Acquired> acquire(Size size) override {
    if (!adapter_.surface) {
      return misuse("the device was opened without a window");
    }
    ORRERY_TRY(status());
    if (configured_ != size) {
      configure(size);
    }
    WGPUSurfaceTexture frame{};
    wgpuSurfaceGetCurrentTexture(adapter_.surface.get(), &frame);
    auto native = std::make_unique<NativeTexture>(frame.texture);
    if (frame.status != WGPUSurfaceGetCurrentTextureStatus_SuccessOptimal) {
      configured_ = {};
      if (frame.status != WGPUSurfaceGetCurrentTextureStatus_SuccessSuboptimal) {
        return Acquired{};
      }
    }
    native->whole.reset(wgpuTextureCreateView(frame.texture, nullptr));
    native->layers.emplace_back(wgpuTextureCreateView(frame.texture, nullptr));
    return Acquired{std::move(native), adapter_.surface_format};
  }

  Result<> present() override {
    // If this fails the window has changed, which the next acquire finds out.
    wgpuSurfacePresent(adapter_.surface.get());
    return status();
  }

 private:
  static void on_device(WGPURequestDeviceStatus /*status*/, WGPUDevice device,
                        WGPUStringView message, void* self, void* /*unused*/) {
    static_cast<WgpuBackend*>(self)->device_.reset(device);
    if (device == nullptr) {
      static_cast<WgpuBackend*>(self)->note(message);
    }
  }

  static void on_error(const WGPUDevice* /*device*/, WGPUErrorType /*type*/, WGPUStringView message,
                       void* self, void* /*unused*/) {
    static_cast<WgpuBackend*>(self)->note(message);
  }

  static void on_lost(const WGPUDevice* /*device*/, WGPUDeviceLostReason /*reason*/,
                      WGPUStringView message, void* self, void* /*unused*/) {
    static_cast<WgpuBackend*>(self)->lost_ = to_string(message);
  }

  static void on_mapped(WGPUMapAsyncStatus status, WGPUStringView message, void* self,
                        void* /*unused*/) {
    if (status != WGPUMapAsyncStatus_Success) {
      static_cast<WgpuBackend*>(self)->note(message);
    }
  }

  /// The first error is the cause of those that follow it.
  void note(WGPUStringView message) {
    if (!error_) {
      error_ = to_string(message);
    }
  }

  /// Whether anything has gone wrong since the last call.
  Result<> status() {
    if (lost_) {
      return fail("gpu_lost", "{} stopped working: {}", adapter_.info.name, *lost_)
          .hint("Start again. If it keeps happening, update the GPU's driver.");
    }
    if (const std::optional<std::string> error = std::exchange(error_, {})) {
      return fail("gpu_error", "{}", *error)
          .hint(
              "If the GPU is out of memory, draw a smaller picture. Else mend the shader or call.");
    }
    return {};
  }

  Reference<WGPUCommandEncoder> begin() {
    return Reference<WGPUCommandEncoder>(wgpuDeviceCreateCommandEncoder(device_.get(), nullptr));
  }

  Result<> finish(WGPUCommandEncoder encoder) {
    const Reference<WGPUCommandBuffer> commands(wgpuCommandEncoderFinish(encoder, nullptr));
    ORRERY_TRY(status());
    WGPUCommandBuffer submitted = commands.get();
    wgpuQueueSubmit(queue_.get(), 1, &submitted);
    return status();
  }

  void configure(Size size) {
    const WGPUSurfaceConfiguration configuration{.device = device_.get(),
                                                 .format = to_wgpu(adapter_.surface_format),
                                                 .usage = WGPUTextureUsage_RenderAttachment,
                                                 .width = size.width,
                                                 .height = size.height,
                                                 .alphaMode = WGPUCompositeAlphaMode_Auto,
                                                 .presentMode = adapter_.present_mode};
    wgpuSurfaceConfigure(adapter_.surface.get(), &configuration);
    configured_ = size;
  }

  // Before the device, whose callbacks write them.
  std::optional<std::string> error_;
  std::optional<std::string> lost_;
  Adapter adapter_;
  Reference<WGPUDevice> device_;
  Reference<WGPUQueue> queue_;
  Size configured_;
};

}  // namespace
}  // namespace detail

Result<std::unique_ptr<Device>> open_device(const DeviceOptions& options) {
  ORRERY_TRY_ASSIGN(detail::Adapter adapter, detail::find_adapter(options));
  auto backend = std::make_unique<detail::WgpuBackend>(std::move(adapter));
  ORRERY_TRY(backend->open());
  return std::make_unique<Device>(std::move(backend));
}

}  // namespace orrery::rhi
