#include <orrery/view/rhi/detail/backend.hpp>

#include <algorithm>
#include <atomic>

namespace orrery::rhi {

namespace detail {
namespace {

class NullBackend final : public Backend {
 public:
  NullBackend(Recording& recording, bool compute) : recording_(recording) {
    adapter_.compute = adapter_.indirect = adapter_.multisampling = adapter_.timestamps = compute;
    adapter_.many_bindings = compute;
  }

  [[nodiscard]] const AdapterInfo& adapter() const override { return adapter_; }

  Result<NativePointer> create(AnyDescriptor descriptor, const Resources& /*resources*/) override {
    if (std::holds_alternative<const PipelineDescriptor*>(descriptor)) {
      ++std::atomic_ref(recording_.pipelines_created);
    }
    return std::make_unique<Native>();
  }

  Result<> write(const Resource<BufferDescriptor>& /*buffer*/, std::uint64_t /*offset*/,
                 std::span<const std::byte> bytes) override {
    std::atomic_ref(recording_.bytes_written) += bytes.size();
    return {};
  }

  Result<> write(const Resource<TextureDescriptor>& /*texture*/, const TextureRegion& /*region*/,
                 std::span<const std::byte> bytes) override {
    std::atomic_ref(recording_.bytes_written) += bytes.size();
    return {};
  }

  Result<> submit(std::span<const Pass> passes, Buffer /*timestamps*/,
                  const Resources& /*resources*/) override {
    ORRERY_TRY(finished());
    recording_.passes.insert(recording_.passes.end(), passes.begin(), passes.end());
    ++submitted_;
    return {};
  }

  [[nodiscard]] double timestamp_seconds() const override { return 1e-9; }

  Result<std::uint64_t> finished() override {
    if (lost_) {
      return lost_device(adapter_, "it was told to");
    }
    return finished_ = recording_.stalled ? finished_ : submitted_;
  }

  Result<> wait(std::uint64_t submissions) override {
    finished_ = std::max(finished_, submissions);
    return {};
  }

  void lose() override { lost_ = true; }

  Result<std::vector<std::uint8_t>> read(const Resource<BufferDescriptor>& buffer) override {
    return std::vector<std::uint8_t>(buffer.descriptor.size);
  }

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
  std::uint64_t submitted_ = 0;
  std::uint64_t finished_ = 0;
  bool lost_ = false;
  // The least that WebGPU promises.
  AdapterInfo adapter_{.name = "null", .max_texture_size = 8192, .max_buffer_size = 128 << 20};
};

}  // namespace
}  // namespace detail

std::unique_ptr<Device> open_null_device(Recording& recording, bool compute) {
  return std::make_unique<Device>(std::make_unique<detail::NullBackend>(recording, compute));
}

}  // namespace orrery::rhi
