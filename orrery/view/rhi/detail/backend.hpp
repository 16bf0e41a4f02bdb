#pragma once

#include <orrery/view/rhi/detail/resources.hpp>
#include <orrery/view/rhi/device.hpp>

namespace orrery::rhi::detail {

using AnyDescriptor =
    std::variant<const BufferDescriptor*, const TextureDescriptor*, const SamplerDescriptor*,
                 const ShaderDescriptor*, const LayoutDescriptor*, const BindingsDescriptor*,
                 const PipelineDescriptor*, const KernelDescriptor*>;

struct Acquired {
  NativePointer native;  ///< Null if the window has no texture to give now.
  Format format = Format::bgra8;
};

inline Failure lost_device(const AdapterInfo& adapter, std::string_view reason) {
  return fail("gpu_lost", "{} stopped working: {}", adapter.name, reason)
      .hint("If it keeps happening, update the GPU's driver, or try another --backend.");
}

/// Device's calls, after Device has validated them.
class Backend {
 public:
  virtual ~Backend() = default;

  [[nodiscard]] virtual const AdapterInfo& adapter() const = 0;
  /// Several threads may call this one at once.
  virtual Result<NativePointer> create(AnyDescriptor descriptor, const Resources& resources) = 0;
  virtual Result<> write(const Resource<BufferDescriptor>& buffer, std::uint64_t offset,
                         std::span<const std::byte> bytes) = 0;
  virtual Result<> write(const Resource<TextureDescriptor>& texture, const TextureRegion& region,
                         std::span<const std::byte> bytes) = 0;
  virtual Result<> submit(std::span<const Pass> passes, Buffer timestamps,
                          const Resources& resources) = 0;
  [[nodiscard]] virtual double timestamp_seconds() const = 0;
  /// These two count the calls of `submit` that succeeded.
  virtual Result<std::uint64_t> finished() = 0;
  virtual Result<> wait(std::uint64_t submissions) = 0;
  virtual void lose() = 0;
  virtual Result<std::vector<std::uint8_t>> read(const Resource<BufferDescriptor>& buffer) = 0;
  virtual Result<std::vector<std::uint8_t>> read(const Resource<TextureDescriptor>& texture) = 0;
  virtual void set_vsync(bool /*vsync*/) {}
  virtual Result<Acquired> acquire(Size size) = 0;
  virtual Result<> present() = 0;
};

}  // namespace orrery::rhi::detail
