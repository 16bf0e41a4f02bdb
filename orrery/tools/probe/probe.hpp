#pragma once

#include <orrery/view/rhi/device.hpp>

// What orrery-gpu-probe does. A driver may crash or hang in any of it, so only that program links
// it.

namespace orrery {

/// Draws a known frame, and fails with `gpu_error` unless that is what comes back.
Result<> check_known_frame(rhi::Device& device);

/// The seconds that shading 1920 by 1080 pixels takes, at about the cost of the High tier.
Result<double> measure_frame(rhi::Device& device);

/// Answers the requests of host/gpu/protocol.hpp until the parent hangs up.
Result<> serve_gpu_probes();

}  // namespace orrery
