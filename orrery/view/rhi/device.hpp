#pragma once

#include <orrery/base/core/result.hpp>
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

/// Destroys a resource when it goes out of scope, which must be before its Device does. Work that
/// was already submitted is not disturbed. Copies of the handle go stale.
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

struct AdapterInfo {
  std::string name;
  bool hardware = false;
  std::uint32_t max_texture_size = 0;
  std::uint64_t max_buffer_size = 0;
};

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

  /// A write comes after every pass submitted so far, and before all later ones.
  Result<> write(Buffer buffer, std::uint64_t offset, std::span<const std::byte> bytes);
  /// Rows run from the top, with no gaps.
  Result<> write(Texture texture, const TextureRegion& region, std::span<const std::byte> bytes);

  /// Starts the writes so far, and then the passes in order: all of them or none.
  Result<> submit(std::span<const Pass> passes);
  /// Returns once the GPU has finished all that was submitted.
  Result<> wait();
  /// Waits for a colour target with one sample. Rows run from the top, with no gaps.
  Result<std::vector<std::uint8_t>> read(Texture texture);

  /// For a device that was opened with a window, whose size is now `size`. The texture goes stale
  /// at `present`. Until then, asking again at that size gives the same one.
  Result<WindowFrame> acquire(Size size);
  Result<> present();

 private:
  template <class Id>
  friend class Owned;

  template <class Descriptor>
  Result<Owned<Handle<Descriptor>>> create(Descriptor descriptor);
  template <class Id>
  void destroy(Id id);

  std::unique_ptr<detail::Backend> backend_;
  std::unique_ptr<detail::Resources> resources_;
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
  bool vsync = true;
};

/// Opens a discrete GPU if there is one, else an integrated one, else lavapipe on the CPU.
Result<std::unique_ptr<Device>> open_device(const DeviceOptions& options = {});

/// What a null device was asked to do.
struct Recording {
  std::vector<Pass> passes;
  std::uint64_t bytes_written = 0;
  std::uint32_t pipelines_created = 0;
  std::uint32_t frames_presented = 0;
};

/// A device that checks each call, compiles and draws nothing, and reads back zeros. It acts as if
/// it had a window. `recording` must outlive it.
std::unique_ptr<Device> open_null_device(Recording& recording);

}  // namespace orrery::rhi
