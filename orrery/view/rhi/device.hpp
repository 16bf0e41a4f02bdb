#pragma once

#include <orrery/base/core/function_ref.hpp>
#include <orrery/base/core/result.hpp>
#include <orrery/view/rhi/adapters.hpp>
#include <orrery/view/rhi/pass.hpp>

#include <cstddef>
#include <memory>
#include <span>
#include <utility>

namespace orrery::rhi {

class Device;

namespace detail {
class Backend;
class Resources;
}  // namespace detail

/// Destroys a resource when it goes out of scope, which must be before its Device does. Copies of
/// the handle go stale at once, and the GPU keeps the resource until past the last submission.
template <class Id>
class Owned {
 public:
  Owned() = default;
  Owned(Device& device, Id id) : device_(&device), id_(id) {}
  Owned(Owned&& other) noexcept : device_(other.device_), id_(std::exchange(other.id_, {})) {}
  Owned& operator=(Owned other) noexcept {
    std::swap(device_, other.device_);
    std::swap(id_, other.id_);
    return *this;
  }
  ~Owned();

  Id operator*() const { return id_; }
  explicit operator bool() const { return static_cast<bool>(id_); }

 private:
  Device* device_ = nullptr;
  Id id_;
};

/// Stands for all that was submitted up to some moment. The default one has always been passed.
struct Fence {
  std::uint64_t submissions = 0;

  auto operator<=>(const Fence&) const = default;
};

/// Only the first this many passes of a submission are timed.
inline constexpr std::uint32_t max_timed_passes = 256;

/// A rectangle of one mipmap level.
struct TextureRegion {
  std::uint32_t level = 0;
  std::uint32_t x = 0;
  std::uint32_t y = 0;
  Size size;
};

/// A texture to draw the window's next picture to.
struct WindowFrame {
  Texture texture;  ///< Null if the window cannot take a picture now: skip the frame.
  Format format = Format::bgra8;
};

/// A GPU, used from one thread at a time. Every call is checked here, the same way for each back
/// end, so misuse gives `stale_gpu_handle` or `gpu_misuse` and changes nothing.
class Device {
 public:
  /// See open_device and open_null_device.
  explicit Device(std::unique_ptr<detail::Backend> backend);
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;
  ~Device();

  [[nodiscard]] const AdapterInfo& adapter() const;

  Result<Owned<Buffer>> create_buffer(BufferDescriptor descriptor);
  Result<Owned<Texture>> create_texture(TextureDescriptor descriptor);
  Result<Owned<Sampler>> create_sampler(SamplerDescriptor descriptor);
  Result<Owned<Shader>> create_shader(ShaderDescriptor descriptor);
  Result<Owned<Layout>> create_layout(LayoutDescriptor descriptor);
  Result<Owned<Bindings>> create_bindings(BindingsDescriptor descriptor);
  Result<Owned<Pipeline>> create_pipeline(PipelineDescriptor descriptor);
  Result<Owned<Kernel>> create_kernel(KernelDescriptor descriptor);

  /// Calls `work` for each index below `count`, on any threads, and returns when all have ended.
  using ForEach = FunctionRef<void(std::size_t count, FunctionRef<void(std::size_t)> work)>;
  /// Compiles them side by side.
  std::vector<Result<Owned<Pipeline>>> create_pipelines(std::vector<PipelineDescriptor> descriptors,
                                                        ForEach for_each);

  /// 0 for a stale handle.
  [[nodiscard]] std::uint64_t size_of(Buffer buffer) const;

  /// A write comes after every pass submitted so far, and before all later ones. Except on GL,
  /// several threads may write to buffers at once, while nothing else is done to the device.
  Result<> write(Buffer buffer, std::uint64_t offset, std::span<const std::byte> bytes);
  /// Rows run from the top, with no gaps.
  Result<> write(Texture texture, const TextureRegion& region, std::span<const std::byte> bytes);

  /// Starts the writes so far, and then the passes in order: all of them or none. A readback buffer
  /// in `timestamps`, which needs AdapterInfo::timestamps, gets the 64-bit start and end of each.
  Result<Fence> submit(std::span<const Pass> passes, Buffer timestamps = {});
  /// What one of those counts.
  [[nodiscard]] double timestamp_seconds() const;
  /// The last fence that the GPU has passed. It never waits.
  Result<Fence> progress();
  Result<> wait(Fence fence);
  /// Returns once the GPU has finished all that was submitted.
  Result<> wait();
  /// Waits for a colour target with one sample. Rows run from the top, with no gaps.
  Result<std::vector<std::uint8_t>> read(Texture texture);
  /// Of a readback buffer. It waits only if the GPU has yet to fill it.
  Result<std::vector<std::uint8_t>> read(Buffer buffer);

  /// How many destroyed resources the GPU may still be using.
  [[nodiscard]] std::size_t awaiting_destruction() const;
  /// Does what a driver's failure does: from now on, calls that reach the GPU give `gpu_lost`.
  void lose();

  /// For a device that was opened with a window, whose size is now `size`. The texture goes stale
  /// at `present`. Until then, asking again at that size gives the same one.
  Result<WindowFrame> acquire(Size size);
  Result<> present();
  /// Whether `present` waits for the display, from the next `acquire`. A driver may insist on it.
  void set_vsync(bool vsync);

 private:
  template <class Id>
  friend class Owned;

  template <class Descriptor>
  Result<Owned<Handle<Descriptor>>> create(Descriptor descriptor);
  template <class Id>
  void destroy(Id id);

  std::unique_ptr<detail::Backend> backend_;
  std::unique_ptr<detail::Resources> resources_;
  Fence submitted_;
  Owned<Texture> window_texture_;
};

template <class Id>
Owned<Id>::~Owned() {
  if (id_) {
    device_->destroy(id_);
  }
}

struct DeviceOptions {
  /// The window to draw to, which must outlive the device. Without one, no display is needed.
  std::optional<NativeWindow> window;
  std::optional<Api> api;                ///< By default Vulkan, or GL where that has no adapter.
  std::optional<std::uint32_t> adapter;  ///< Its AdapterInfo::index, for that `api`.
};

/// Left to itself, it opens a discrete GPU, else an integrated one, else a driver on the CPU.
Result<std::unique_ptr<Device>> open_device(const DeviceOptions& options = {});

/// What a null device was asked to do.
struct Recording {
  std::vector<Pass> passes;
  std::uint64_t bytes_written = 0;
  std::uint32_t pipelines_created = 0;
  std::uint32_t frames_presented = 0;
  bool stalled = false;  ///< Set it, and submitted work finishes only when it is waited for.
};

/// A device that checks each call, compiles and draws nothing, and reads back zeros. It acts as if
/// it had a window. `recording` must outlive it. Without `compute`, it is as poor as OpenGL ES 3.0.
std::unique_ptr<Device> open_null_device(Recording& recording, bool compute = true);

}  // namespace orrery::rhi
