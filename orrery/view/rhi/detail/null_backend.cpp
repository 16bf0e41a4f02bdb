#include <orrery/view/rhi/detail/backend.hpp>

namespace orrery::rhi {

namespace detail {
namespace {

class NullBackend final : public Backend {
 public:
  explicit NullBackend(Recording& recording) : recording_(recording) {}

  [[nodiscard]] const AdapterInfo& adapter() const override { return adapter_; }

  Result<NativePointer> create(AnyDescriptor descriptor, const Resources& /*resources*/) override {
    if (std::holds_alternative<const PipelineDescriptor*>(descriptor)) {
      ++recording_.pipelines_created;
    }
    return std::make_unique<Native>();
  }

  Result<> write(const Resource<BufferDescriptor>& /*buffer*/, std::uint64_t /*offset*/,
                 std::span<const std::byte> bytes) override {
    recording_.bytes_written += bytes.size();
    return {};
  }

  Result<> write(const Resource<TextureDescriptor>& /*texture*/, const TextureRegion& /*region*/,
                 std::span<const std::byte> bytes) override {
    recording_.bytes_written += bytes.size();
    return {};
  }

  Result<> submit(std::span<const Pass> passes, const Resources& /*resources*/) override {
    recording_.passes.insert(recording_.passes.end(), passes.begin(), passes.end());
    return {};
  }

  Result<> wait() override { return {}; }

  Result<std::vector<std::uint8_t>> read(const Resource<TextureDescriptor>& texture) override {
    const auto [width, height] = texture.descriptor.size;
    return std::vector<std::uint8_t>(std::size_t{width} * height *
                                     bytes_per_pixel(texture.descriptor.format));
  }

  Result<Acquired> acquire(Size /*size*/) override { return Acquired{std::make_unique<Native>()}; }

  Result<> present() override {
    ++recording_.frames_presented;
    return {};
  }

 private:
  Recording& recording_;
  // The least that WebGPU promises.
  AdapterInfo adapter_{.name = "null", .max_texture_size = 8192, .max_buffer_size = 128 << 20};
};

}  // namespace
}  // namespace detail

std::unique_ptr<Device> open_null_device(Recording& recording) {
  return std::make_unique<Device>(std::make_unique<detail::NullBackend>(recording));
}

}  // namespace orrery::rhi
