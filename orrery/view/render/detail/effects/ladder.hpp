#pragma once

#include <orrery/view/render/detail/frame.hpp>

// Textures that are laid out as ladder.wgsl reads them.

namespace orrery::detail {

constexpr rhi::Size ladder_size(rhi::Size first_rung) {
  return {first_rung.width * 3 / 2, first_rung.height};
}

/// Copies pictures that halve in size to a ladder with that corner. `ladder` is a version that has
/// yet to be written, and the last one comes back.
inline Resource fill_ladder(Frame& frame, const std::string& name, std::span<const Resource> rungs,
                            Resource ladder, std::uint32_t x = 0, std::uint32_t y = 0) {
  for (const Resource rung : rungs) {
    const bool is_first = rung == rungs.front();
    const rhi::Size size = frame.size_of(rung);
    ladder = frame.filter(name, {"copy.wgsl"}, {{"source", rung}},
                          is_first ? ladder : frame.graph.next(ladder), rhi::Rect{x, y, size});
    (is_first ? x : y) += is_first ? size.width : size.height;
  }
  return ladder;
}

}  // namespace orrery::detail
