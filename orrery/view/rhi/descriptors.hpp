#pragma once

#include <orrery/base/core/handle.hpp>
#include <orrery/view/rhi/native_window.hpp>

#include <array>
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

enum class BufferUsage : std::uint8_t {
  vertex,
  index,
  uniform,
  storage,   ///< For shaders to read or write. It can also feed draws, in any role, and copies.
  readback,  ///< For copies and timestamps to fill, and Device::read to fetch.
};

/// It starts as zeros. Indices have 32 bits.
struct BufferDescriptor {
  std::string label;
  BufferUsage usage = BufferUsage::vertex;
  std::uint64_t size = 0;  ///< In bytes; a multiple of 4.

  bool operator==(const BufferDescriptor&) const = default;
};

enum class Format : std::uint8_t {
  rg8,
  rgba8,
  rgba8_srgb,
  bgra8,
  rgba16_float,
  rgba32_uint,
  bc7,  ///< These two need AdapterInfo::compressed_textures, and sides that are multiples of 4.
  bc7_srgb,
  depth16,
  depth32,
};

constexpr bool is_compressed(Format format) {
  return format == Format::bc7 || format == Format::bc7_srgb;
}

constexpr bool is_depth(Format format) {
  return format == Format::depth16 || format == Format::depth32;
}

constexpr std::uint32_t bytes_per_pixel(Format format) {
  return std::array{2, 4, 4, 4, 8, 16, 1, 1, 2, 4}[static_cast<std::size_t>(format)];
}

/// A compressed level takes whole blocks of 4 by 4.
constexpr Size stored_size(Format format, Size size) {
  return is_compressed(format) ? Size{(size.width + 3) & ~3U, (size.height + 3) & ~3U} : size;
}

/// Shaders can read any texture. Its usage says where the contents come from.
enum class TextureUsage : std::uint8_t {
  upload,          ///< Device::write.
  target,          ///< Draws.
  storage,         ///< Dispatches. The format must be rgba8 or rgba16_float.
  storage_target,  ///< Both of those.
};

constexpr bool takes_draws(TextureUsage usage) {
  return usage == TextureUsage::target || usage == TextureUsage::storage_target;
}

constexpr bool takes_dispatches(TextureUsage usage) {
  return usage == TextureUsage::storage || usage == TextureUsage::storage_target;
}

/// It starts as zeros.
struct TextureDescriptor {
  std::string label;
  TextureUsage usage = TextureUsage::upload;
  Format format = Format::rgba8;
  Size size;
  std::uint32_t levels = 1;
  std::uint32_t samples = 1;  ///< 1, or 4 for a target.

  bool operator==(const TextureDescriptor&) const = default;
};

enum class Wrap : std::uint8_t { repeat, clamp, mirror };
enum class Filter : std::uint8_t { nearest, linear };
enum class Compare : std::uint8_t { always, greater, greater_equal, equal };

struct SamplerDescriptor {
  std::string label;
  Filter filter = Filter::linear;
  Wrap wrap_u = Wrap::clamp;
  Wrap wrap_v = Wrap::clamp;
  std::optional<Compare> compare;  ///< For depth textures.
  std::uint16_t anisotropy = 1;    ///< Up to 16, for a linear filter.
};

struct ShaderDescriptor {
  std::string label;
  std::string source;  ///< WGSL.
};

enum class BindingType : std::uint8_t {
  uniform_buffer,
  storage_buffer,   ///< Read-only.
  writable_buffer,  ///< For compute shaders.
  texture,
  unfiltered_texture,  ///< It may be one of depths.
  integer_texture,
  multisampled_texture,
  depth_texture,
  storage_texture,  ///< These two are write-only, for compute shaders: rgba8, and rgba16_float.
  float_storage_texture,
  sampler,
  comparison_sampler,
};

/// The types of a WGSL `@group`, in the order of their `@binding`.
struct LayoutDescriptor {
  std::string label;
  std::vector<BindingType> types;
};

inline constexpr std::uint32_t range_alignment = 256;

struct BufferRange {
  Buffer buffer;
  std::uint32_t offset = 0;  ///< A multiple of range_alignment.
  std::uint32_t size = 0;

  auto operator<=>(const BufferRange&) const = default;
};

using Binding = std::variant<Buffer, BufferRange, Texture, Sampler>;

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
  add,
};

struct DepthState {
  Format format = Format::depth32;
  Compare compare = Compare::greater;
  bool write = true;
  /// Flattens what is beyond the near or far plane onto it, instead of clipping it.
  bool clamp = false;
  float slope_bias = 0;

  auto operator<=>(const DepthState&) const = default;
};

inline constexpr std::size_t max_groups = 3;
inline constexpr std::size_t max_streams = 2;

struct PipelineDescriptor {
  std::string label;
  Shader shader;
  std::string vertex_entry = "vertex";
  std::string fragment_entry = "fragment";  ///< Empty for depth alone.
  std::vector<Layout> layouts;              ///< One for each `@group`.
  std::vector<VertexStream> streams;
  Topology topology = Topology::triangles;
  bool cull_back_faces = false;
  bool clockwise = false;  ///< How front faces wind.
  std::optional<Format> color;
  Blend blend = Blend::none;
  std::optional<DepthState> depth;
  std::uint32_t samples = 1;
  std::vector<Format> more_colors;  ///< Up to three after `color`. They are not blended.
};

/// A compute pipeline.
struct KernelDescriptor {
  std::string label;
  Shader shader;
  std::string entry = "compute";
  std::vector<Layout> layouts;  ///< One for each `@group`.
};

}  // namespace orrery::rhi
