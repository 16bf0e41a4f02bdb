#pragma once

#include <cstdint>

// What liborrery-bridge.so exports to the hosts of other languages. sdk/README.md describes it. It
// is private to one release of the engine.

namespace orrery::detail {

const std::uint8_t* bridge_next(const std::uint8_t* outcome, std::uint32_t size);
const std::uint8_t* bridge_ask(const std::uint8_t* request, std::uint32_t size);
double bridge_scalar(std::int32_t function, double a, double b);

/// The whole of orrery-script-host, which runs sandboxed languages, C and C++. Returns its status.
int run_script_host(const char* library);

}  // namespace orrery::detail
