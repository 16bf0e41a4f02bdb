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

/// Device's calls, after Device has validated them.
class Backend {
 public:
  virtual ~Backend() = default;

  [[nodiscard]] virtual const AdapterInfo& adapter() const = 0;
  virtual Result<NativePointer> create(AnyDescriptor descriptor, const Resources& resources) = 0;
  virtual Result<> write(const Resource<BufferDescriptor>& buffer, std::uint64_t offset,
                         std::span<const std::byte> bytes) = 0;
  virtual Result<> write(const Resource<TextureDescriptor>& texture, const TextureRegion& region,
                         std::span<const std::byte> bytes) = 0;
  virtual Result<> submit(std::span<const Pass> passes, const Resources& resources) = 0;
  virtual Result<> wait() = 0;
  virtual Result<std::vector<std::uint8_t>> read(const Resource<TextureDescriptor>& texture) = 0;
  virtual Result<Acquired> acquire(Size size) = 0;
  virtual Result<> present() = 0;
};

}  // namespace orrery::rhi::detail
