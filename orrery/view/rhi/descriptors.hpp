#pragma once

#include <orrery/base/core/handle.hpp>
#include <orrery/view/rhi/native_window.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

// What a Device can make. A resource keeps its descriptor for life, and a descriptor's label is how
// errors name it.

namespace orrery::rhi {

using Buffer = Handle<struct BufferDescriptor>;
using Texture = Handle<struct TextureDescriptor>;
using Sampler = Handle<struct SamplerDescriptor>;
using Shader = Handle<struct ShaderDescriptor>;
using Layout = Handle<struct LayoutDescriptor>;
using Bindings = Handle<struct BindingsDescriptor>;
using Pipeline = Handle<struct PipelineDescriptor>;
using Kernel = Handle<struct KernelDescriptor>;

enum class BufferUsage : std::uint8_t { vertex, index, uniform, storage };

/// It starts as zeros. Indices have 32 bits.
struct BufferDescriptor {
  std::string label;
  BufferUsage usage = BufferUsage::vertex;
  std::uint64_t size = 0;  ///< In bytes; a multiple of 4.
};

enum class Format : std::uint8_t { rg8, rgba8, rgba8_srgb, bgra8, rgba16_float, depth16, depth32 };

constexpr bool is_depth(Format format) {
  return format == Format::depth16 || format == Format::depth32;
}

constexpr std::uint32_t bytes_per_pixel(Format format) {
  if (format == Format::rg8 || format == Format::depth16) {
    return 2;
  }
  return format == Format::rgba16_float ? 8 : 4;
}

/// Shaders can read any texture. Its usage says where the contents come from.
enum class TextureUsage : std::uint8_t {
  upload,   ///< Device::write.
  target,   ///< Draws.
  storage,  ///< Dispatches. The format must be rgba8.
};

/// It starts as zeros.
struct TextureDescriptor {
  std::string label;
  TextureUsage usage = TextureUsage::upload;
  Format format = Format::rgba8;
  Size size;
  std::uint32_t layers = 1;  ///< Shaders see more than one as an array.
  std::uint32_t levels = 1;
  std::uint32_t samples = 1;  ///< 1, or 4 for a target.
};

enum class Wrap : std::uint8_t { repeat, clamp, mirror };
enum class Filter : std::uint8_t { nearest, linear, anisotropic };
enum class Compare : std::uint8_t { always, greater, greater_equal };

struct SamplerDescriptor {
  std::string label;
  Filter filter = Filter::linear;
  Wrap wrap_u = Wrap::clamp;
  Wrap wrap_v = Wrap::clamp;
  std::optional<Compare> compare;  ///< For depth textures.
};

struct ShaderDescriptor {
  std::string label;
  std::string source;  ///< WGSL.
};

enum class BindingType : std::uint8_t {
  uniform_buffer,
  storage_buffer,  ///< Read-only.
  texture,
  multisampled_texture,
  depth_texture_array,
  storage_texture,  ///< Write-only, for compute shaders.
  sampler,
  comparison_sampler,
};

/// The types of a WGSL `@group`, in the order of their `@binding`.
struct LayoutDescriptor {
  std::string label;
  std::vector<BindingType> types;
};

using Binding = std::variant<Buffer, Texture, Sampler>;

/// A resource for each type of a layout. The bindings go stale when any of these does.
struct BindingsDescriptor {
  std::string label;
  Layout layout;
  std::vector<Binding> resources;
};

enum class VertexFormat : std::uint8_t { float2, float3, float4, unorm16x4, uint1 };

struct VertexAttribute {
  VertexFormat format = VertexFormat::float3;
  std::uint32_t offset = 0;
};

/// Attributes take WGSL `@location`s in order, from one stream to the next.
struct VertexStream {
  std::uint32_t stride = 0;
  bool per_instance = false;
  std::vector<VertexAttribute> attributes;
};

enum class Topology : std::uint8_t { triangles, lines, points };

enum class Blend : std::uint8_t {
  none,
  over,             ///< Premultiplied alpha, for all four channels.
  over_zero_alpha,  ///< The same for colour; the alpha channel blends towards 0, not 1.
};

/// The value of a WGSL `override`.
struct ShaderConstant {
  std::string name;
  double value = 0;
};

struct DepthState {
  Format format = Format::depth32;
  Compare compare = Compare::greater;
  bool write = true;
  /// Flattens what is beyond the near or far plane onto it, instead of clipping it.
  bool clamp = false;
  float slope_bias = 0;
};

inline constexpr std::size_t max_groups = 3;
inline constexpr std::size_t max_streams = 2;

struct PipelineDescriptor {
  std::string label;
  Shader shader;
  std::string vertex_entry = "vertex";
  std::string fragment_entry = "fragment";  ///< Empty for depth alone.
  std::vector<ShaderConstant> constants;
  std::vector<Layout> layouts;  ///< One for each `@group`.
  std::vector<VertexStream> streams;
  Topology topology = Topology::triangles;
  bool cull_back_faces = false;
  bool clockwise = false;  ///< How front faces wind.
  std::optional<Format> color;
  Blend blend = Blend::none;
  std::optional<DepthState> depth;
  std::uint32_t samples = 1;
};

/// A compute pipeline.
struct KernelDescriptor {
  std::string label;
  Shader shader;
  std::string entry = "compute";
  std::vector<Layout> layouts;  ///< One for each `@group`.
};

}  // namespace orrery::rhi
