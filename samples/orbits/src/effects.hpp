#pragma once

#include <orrery/view/render/custom_pass.hpp>

#include <atomic>

// The game's own work on the GPU.

namespace orbits {

using namespace orrery;

/// Tints the edges of the picture by `strength`, which must outlive the pass.
CustomPass glow_pass(std::string source, const std::atomic<float>& strength);

using StarsDone = std::function<void(std::vector<Vec4> stars)>;

/// Has a compute shader scatter stars: each a place, and a brightness.
Result<> scatter_stars(rhi::Device& device, rhi::GpuScope& scope, const std::string& source,
                       StarsDone done);

}  // namespace orbits
