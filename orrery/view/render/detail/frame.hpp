#pragma once

#include <orrery/base/math/vector.hpp>
#include <orrery/view/graph/graph.hpp>
#include <orrery/view/quality/quality.hpp>
#include <orrery/view/render/detail/pipelines.hpp>
#include <orrery/view/render/detail/stream_buffer.hpp>

#include <functional>

namespace orrery::detail {

inline constexpr rhi::Format scene_format = rhi::Format::rgba16_float;
inline constexpr rhi::Format scene_depth_format = rhi::Format::depth32;

using graph::Resource;

/// A struct among the frame's uniforms.
struct Uniform {
  std::uint32_t offset = 0;
  std::uint32_t size = 0;
};

/// What a shader's `@group(0)` variable of that name gets. A shader need not take all it is given.
struct Input {
  std::string_view name;
  std::variant<Resource, Uniform, rhi::Buffer, rhi::Texture, rhi::Sampler> source;
};

using Inputs = std::vector<Input>;

/// A frame on its way to the GPU. First passes are added to its graph. Then `finish` finds memory
/// for those that count, and has each record its work. It keeps that memory, and its bindings, for
/// the frames after.
class Frame {
 public:
  using Record = std::function<Result<>(rhi::Pass&)>;

  Frame(rhi::Device& gpu, Pipelines& cache) : device(gpu), pipelines(cache) {}

  void begin(const QualitySettings& quality);
  Result<std::vector<rhi::Pass>> finish();
  /// Of the last frame that was finished.
  [[nodiscard]] Value dump() const { return graph.dump(plan_); }

  // While passes are added.

  [[nodiscard]] Features features() const {
    return Features().with(Feature::compute, settings.compute);
  }
  Resource target(std::string label, rhi::Format format, rhi::Size size, std::uint32_t samples = 1);
  /// It has at least that many bytes.
  Resource storage(std::string label, std::uint64_t bytes);
  Resource import(rhi::Texture texture, rhi::TextureDescriptor descriptor);
  [[nodiscard]] rhi::Size size_of(Resource texture) const;
  /// For a texture that `filter` writes.
  [[nodiscard]] rhi::TextureDescriptor filtered(std::string label, rhi::Format format,
                                                rhi::Size size) const;

  template <class T>
  Uniform uniform(const T& value) {
    return add_uniform(std::as_bytes(std::span(&value, 1)));
  }

  /// The pass reads those of `inputs` that it does not write.
  void add(std::string name, const Inputs& inputs, std::vector<Resource> writes, Record record);
  /// A pass that runs a shader made with filter.wgsl over all of `output`, which it gives back.
  /// With compute, it can run over just an `area` of it.
  Resource filter(std::string name, ProgramKey program, Inputs inputs, Resource output,
                  std::optional<rhi::Rect> area = {});
  /// Likewise into a new texture, named like the pass.
  Resource filter(const std::string& name, ProgramKey program, Inputs inputs, rhi::Format format,
                  rhi::Size size);

  // While they record.

  [[nodiscard]] rhi::Texture texture(Resource resource) const;
  [[nodiscard]] rhi::Buffer buffer(Resource resource) const;
  /// What `order` has become.
  [[nodiscard]] rhi::Buffer order_buffer() const { return order_buffer_; }
  Result<rhi::Bindings> bind(const Program& program, const Inputs& inputs);
  /// A draw with its pipeline and bindings, of `count` vertices.
  Result<rhi::Draw> draw(const PipelineKey& key, const Inputs& inputs, std::uint32_t count);
  Result<> dispatch(rhi::Pass& pass, const ProgramKey& key, std::string_view entry,
                    const Inputs& inputs, rhi::Size workgroups);

  rhi::Device& device;
  Pipelines& pipelines;
  QualitySettings settings;
  std::string_view prefix;  ///< For the names of the passes that are added.
  graph::Graph graph;
  std::vector<std::uint32_t> order;  ///< The instances of the draws that the processor lists.

 private:
  struct Memory {
    graph::Descriptor descriptor;
    rhi::Owned<rhi::Texture> texture;
    rhi::Owned<rhi::Buffer> buffer;
    std::uint64_t used_in = 0;
  };

  struct KeptBindings {
    rhi::Owned<rhi::Bindings> bindings;
    std::uint64_t used_in = 0;
  };

  Uniform add_uniform(std::span<const std::byte> bytes);
  Result<> allocate();
  [[nodiscard]] rhi::Binding resolve(const Input& input) const;

  std::uint64_t number_ = 0;
  std::vector<Record> records_;
  graph::Plan plan_;
  std::map<std::uint32_t, rhi::Texture> imports_;  ///< By their first versions.
  std::vector<Memory> pool_;
  std::vector<rhi::Binding> allocations_;
  std::vector<std::byte> uniforms_;
  StreamBuffer uniform_stream_{"uniforms", rhi::BufferUsage::uniform};
  rhi::Buffer uniform_buffer_;
  StreamBuffer order_stream_{"draw order", rhi::BufferUsage::vertex};
  StreamBuffer order_table_{"draw order", rhi::BufferUsage::storage};  ///< With compute.
  rhi::Buffer order_buffer_;
  std::map<std::pair<rhi::Layout, std::vector<rhi::Binding>>, KeptBindings> bindings_;
};

constexpr std::uint32_t divide_up(std::uint32_t count, std::uint32_t step) {
  return (count + step - 1) / step;
}

constexpr rhi::Size divide_up(rhi::Size size, std::uint32_t step) {
  return {divide_up(size.width, step), divide_up(size.height, step)};
}

}  // namespace orrery::detail
