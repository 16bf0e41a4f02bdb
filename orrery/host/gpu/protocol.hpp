#pragma once

#include <orrery/view/quality/policy.hpp>

// What the runtime asks of orrery-gpu-probe, as JSON. A request has a "step" and a "backend":
//
//     list      the adapters, each as facts_to_value makes it
//     check     opens the adapter at "index", draws a known frame, and compares what comes back
//     measure   the seconds of a standard frame on the adapter that was checked

namespace orrery {

/// Of the adapter and its memory.
Value facts_to_value(const GpuFacts& facts);
GpuFacts facts_from_value(const Value& value);

}  // namespace orrery
