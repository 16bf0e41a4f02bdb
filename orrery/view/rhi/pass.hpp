#pragma once

#include <orrery/base/math/vector.hpp>
#include <orrery/view/rhi/descriptors.hpp>

#include <array>

// Work for the GPU is plain data. It can be put together on any thread, checked as a whole before
// the driver sees any of it, and read by a test.

namespace orrery::rhi {

/// In pixels, from the top left.
struct Rect {
  std::uint32_t x = 0;
  std::uint32_t y = 0;
  Size size;

  bool operator==(const Rect&) const = default;
};

/// The part of its targets that a draw fills, and the part of that which it may change.
struct Viewport {
  Rect area;
  Rect scissor;

  bool operator==(const Viewport&) const = default;
};

/// What an indirect draw reads. A `first_instance` other than 0 needs AdapterInfo::indirect.
struct DrawArguments {
  std::uint32_t index_count = 0;
  std::uint32_t instance_count = 0;
  std::uint32_t first_index = 0;
  std::int32_t base_vertex = 0;
  std::uint32_t first_instance = 0;
};

/// A draw call with all its state. The back end skips what the draw before it has set.
struct Draw {
  Pipeline pipeline;
  std::array<Bindings, max_groups> bindings;
  std::array<Buffer, max_streams> streams;
  Buffer indices;  ///< If null, `first` and `count` are of vertices.
  std::uint32_t first = 0;
  std::uint32_t count = 0;
  std::uint32_t first_instance = 0;
  std::uint32_t instance_count = 1;
  /// If it is not null, `first` and `count` are of the DrawArguments in it. It needs `indices`.
  Buffer arguments;
  std::optional<Viewport> viewport;  ///< By default, all of the targets.
};

struct Dispatch {
  Kernel kernel;
  std::array<Bindings, max_groups> bindings;
  Size workgroups;
};

struct ColorTarget {
  Texture texture;  ///< Null for none.
  /// Without one, the pass draws over what is there. That is quicker where it covers every pixel.
  std::optional<Color> clear;
};

/// Depth is reversed throughout, so clearing sets it to 0, which is the far plane.
struct DepthTarget {
  Texture texture;   ///< Null for none.
  bool keep = true;  ///< Whether anything reads it after the pass.
  bool clear = true;
};

/// All of a storage buffer, to the start of a readback one.
struct Copy {
  Buffer from;
  Buffer to;
};

/// Draws to its targets, in order. Or else it has only dispatches, and runs those.
struct Pass {
  std::string label;
  ColorTarget color;
  DepthTarget depth;
  std::vector<Draw> draws;
  std::vector<Dispatch> dispatches;
  std::vector<Copy> copies;              ///< After the rest.
  std::vector<ColorTarget> more_colors;  ///< After `color`.
};

}  // namespace orrery::rhi
