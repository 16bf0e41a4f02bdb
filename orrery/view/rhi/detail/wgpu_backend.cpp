// wgpu reports most errors through a callback, before the failing call returns. Submitting what
// such a call made, or submitting to a lost device, ends the process. So the callbacks note the
// error, and each operation looks at the note before it goes on.

#include <orrery/view/rhi/detail/validate.hpp>
#include <orrery/view/rhi/detail/wgpu.hpp>

#include <algorithm>
#include <atomic>
#include <cstring>
#include <deque>
#include <mutex>

namespace orrery::rhi {

namespace detail {
namespace {

/// Of the call that this thread is making.
thread_local std::optional<std::string> noted_error;

/// The first error is the cause of those that follow it.
void note(WGPUStringView message) {
  if (!noted_error) {
    noted_error = to_string(message);
  }
}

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
    std::vector features{WGPUFeatureName_DepthClipControl, WGPUFeatureName_IndirectFirstInstance,
                         WGPUFeatureName_TextureCompressionBC, WGPUFeatureName_TimestampQuery};
    std::erase_if(features, [&](WGPUFeatureName feature) {
      return wgpuAdapterHasFeature(adapter_.adapter.get(), feature) == 0;
    });
    const WGPUDeviceDescriptor descriptor{
        .requiredFeatureCount = features.size(),
        .requiredFeatures = features.data(),
        .requiredLimits = &limits,
        .deviceLostCallbackInfo = {.mode = WGPUCallbackMode_AllowSpontaneous,
                                   .callback = on_lost,
                                   .userdata1 = this},
        .uncapturedErrorCallbackInfo = {.callback = on_error}};
    wgpuAdapterRequestDevice(
        adapter_.adapter.get(), &descriptor,
        {.mode = WGPUCallbackMode_AllowSpontaneous, .callback = on_device, .userdata1 = this});
    if (!device_) {
      return fail("no_gpu", "{} cannot be opened: {}", adapter_.info.name,
                  std::exchange(noted_error, {}).value_or(""))
          .hint("Update its driver.");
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
    const auto [width, height] = stored_size(texture.descriptor.format, region.size);
    const std::uint32_t rows_together = is_compressed(texture.descriptor.format) ? 4 : 1;
    const WGPUTexelCopyTextureInfo target{
        object_of<WGPUTexture>(texture), region.level, {region.x, region.y}, WGPUTextureAspect_All};
    const WGPUTexelCopyBufferLayout layout{
        0, width * rows_together * bytes_per_pixel(texture.descriptor.format),
        height / rows_together};
    const WGPUExtent3D extent{width, height, 1};
    wgpuQueueWriteTexture(queue_.get(), &target, bytes.data(), bytes.size(), &layout, &extent);
    return status();
  }

  Result<> submit(std::span<const Pass> passes, Buffer timestamps,
                  const Resources& resources) override {
    ORRERY_TRY(status());
    const auto timed = static_cast<std::uint32_t>(
        timestamps ? std::min<std::size_t>(passes.size(), max_timed_passes) : 0);
    if (timed > 0 && !queries_) {
      make_queries();
    }
    const Reference<WGPUCommandEncoder> commands = begin();
    for (std::uint32_t index = 0; index < passes.size(); ++index) {
      encode_pass(commands.get(), passes[index],
                  {index < timed ? queries_.get() : nullptr, 2 * index}, resources);
    }
    if (timed > 0) {
      wgpuCommandEncoderResolveQuerySet(commands.get(), queries_.get(), 0, 2 * timed, times_.get(),
                                        0);
      wgpuCommandEncoderCopyBufferToBuffer(commands.get(), times_.get(), 0,
                                           object_of<WGPUBuffer>(resources[timestamps]), 0,
                                           2 * timed * sizeof(std::uint64_t));
    }
    ORRERY_TRY_ASSIGN(const WGPUSubmissionIndex index, finish(commands.get()));
    running_.push_back(index);
    wgpuQueueOnSubmittedWorkDone(
        queue_.get(),
        {.mode = WGPUCallbackMode_AllowSpontaneous, .callback = on_done, .userdata1 = this});
    return {};
  }

  [[nodiscard]] double timestamp_seconds() const override {
    return wgpuQueueGetTimestampPeriod(queue_.get()) * 1e-9;
  }

  Result<std::uint64_t> finished() override {
    ORRERY_TRY(status());
    if (!running_.empty()) {
      wgpuDevicePoll(device_.get(), 0, nullptr);
    }
    return finished_;
  }

  Result<> wait(std::uint64_t submissions) override {
    ORRERY_TRY(status());
    if (submissions > finished_) {
      const WGPUSubmissionIndex index = running_[submissions - finished_ - 1];
      wgpuDevicePoll(device_.get(), 1, &index);
    }
    return status();
  }

  void lose() override {
    wgpuDevicePoll(device_.get(), 1, nullptr);
    wgpuDeviceDestroy(device_.get());
    mark_lost("it was told to");
  }

  Result<std::vector<std::uint8_t>> read(const Resource<BufferDescriptor>& buffer) override {
    return fetch(object_of<WGPUBuffer>(buffer), buffer.descriptor.size, buffer.descriptor.size, 1);
  }

  Result<std::vector<std::uint8_t>> read(const Resource<TextureDescriptor>& texture) override {
    ORRERY_TRY(status());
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
    return fetch(buffer.get(), row, stride, height);
  }

  void set_vsync(bool vsync) override {
    if (std::exchange(vsync_, vsync) != vsync) {
      configured_ = {};
    }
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
    return Acquired{std::move(native), adapter_.surface_format};
  }

  Result<> present() override {
    ORRERY_TRY(status());
    // If this fails the window has changed, which the next acquire finds out.
    wgpuSurfacePresent(adapter_.surface.get());
    return status();
  }

 private:
  static void on_device(WGPURequestDeviceStatus /*status*/, WGPUDevice device,
                        WGPUStringView message, void* self, void* /*unused*/) {
    static_cast<WgpuBackend*>(self)->device_.reset(device);
    if (device == nullptr) {
      note(message);
    }
  }

  static void on_error(const WGPUDevice* /*device*/, WGPUErrorType /*type*/, WGPUStringView message,
                       void* /*unused*/, void* /*unused*/) {
    note(message);
  }

  static void on_lost(const WGPUDevice* /*device*/, WGPUDeviceLostReason /*reason*/,
                      WGPUStringView message, void* self, void* /*unused*/) {
    static_cast<WgpuBackend*>(self)->mark_lost(to_string(message));
  }

  static void on_done(WGPUQueueWorkDoneStatus /*status*/, void* self, void* /*unused*/) {
    static_cast<WgpuBackend*>(self)->running_.pop_front();
    ++static_cast<WgpuBackend*>(self)->finished_;
  }

  static void on_mapped(WGPUMapAsyncStatus status, WGPUStringView message, void* self,
                        void* /*unused*/) {
    static_cast<WgpuBackend*>(self)->mapping_ = false;
    if (status != WGPUMapAsyncStatus_Success) {
      note(message);
    }
  }

  void mark_lost(std::string reason) {
    std::call_once(losing_, [&] { why_lost_ = std::move(reason); });
    lost_ = true;
  }

  /// Copies out `rows` runs of `row` bytes, which are `stride` apart.
  Result<std::vector<std::uint8_t>> fetch(WGPUBuffer buffer, std::size_t row, std::size_t stride,
                                          std::size_t rows) {
    ORRERY_TRY(status());
    mapping_ = true;
    wgpuBufferMapAsync(
        buffer, WGPUMapMode_Read, 0, stride * rows,
        {.mode = WGPUCallbackMode_AllowSpontaneous, .callback = on_mapped, .userdata1 = this});
    for (WGPUBool wait = 0; mapping_ && !lost_; wait = 1) {
      wgpuDevicePoll(device_.get(), wait, nullptr);
    }
    ORRERY_TRY(status());
    const auto* mapped =
        static_cast<const std::uint8_t*>(wgpuBufferGetConstMappedRange(buffer, 0, stride * rows));
    std::vector<std::uint8_t> bytes(row * rows);
    for (std::size_t y = 0; y < rows; ++y) {
      std::memcpy(&bytes[y * row], mapped + y * stride, row);
    }
    wgpuBufferUnmap(buffer);
    return bytes;
  }

  void make_queries() {
    const WGPUQuerySetDescriptor set{.type = WGPUQueryType_Timestamp,
                                     .count = 2 * max_timed_passes};
    queries_.reset(wgpuDeviceCreateQuerySet(device_.get(), &set));
    const WGPUBufferDescriptor buffer{
        .usage = WGPUBufferUsage_QueryResolve | WGPUBufferUsage_CopySrc,
        .size = set.count * sizeof(std::uint64_t)};
    times_.reset(wgpuDeviceCreateBuffer(device_.get(), &buffer));
  }

  /// Whether anything has gone wrong since the last call.
  Result<> status() {
    const std::optional<std::string> error = std::exchange(noted_error, {});
    if (lost_) {
      return lost_device(adapter_.info, why_lost_);
    }
    if (error) {
      return fail("gpu_error", "{}", *error)
          .hint(
              "If the GPU is out of memory, draw a smaller picture. Else mend the shader or call.");
    }
    return {};
  }

  Reference<WGPUCommandEncoder> begin() {
    return Reference<WGPUCommandEncoder>(wgpuDeviceCreateCommandEncoder(device_.get(), nullptr));
  }

  Result<WGPUSubmissionIndex> finish(WGPUCommandEncoder encoder) {
    const Reference<WGPUCommandBuffer> commands(wgpuCommandEncoderFinish(encoder, nullptr));
    ORRERY_TRY(status());
    WGPUCommandBuffer submitted = commands.get();
    const WGPUSubmissionIndex index = wgpuQueueSubmitForIndex(queue_.get(), 1, &submitted);
    return status().transform([&] { return index; });
  }

  void configure(Size size) {
    const WGPUSurfaceConfiguration configuration{
        .device = device_.get(),
        .format = to_wgpu(adapter_.surface_format),
        .usage = WGPUTextureUsage_RenderAttachment,
        .width = size.width,
        .height = size.height,
        .alphaMode = WGPUCompositeAlphaMode_Auto,
        .presentMode = vsync_ ? WGPUPresentMode_Fifo : adapter_.quickest_mode};
    wgpuSurfaceConfigure(adapter_.surface.get(), &configuration);
    configured_ = size;
  }

  // Before the device, whose callbacks write them.
  std::once_flag losing_;
  std::string why_lost_;
  std::atomic<bool> lost_ = false;
  std::deque<WGPUSubmissionIndex> running_;
  std::uint64_t finished_ = 0;
  bool mapping_ = false;
  Adapter adapter_;
  Reference<WGPUDevice> device_;
  Reference<WGPUQueue> queue_;
  Reference<WGPUQuerySet> queries_;
  Reference<WGPUBuffer> times_;
  Size configured_;
  bool vsync_ = true;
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
