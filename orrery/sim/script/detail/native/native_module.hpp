#pragma once

#include <orrery/sim/script/detail/guest/interpreter.hpp>
#include <orrery/sim/script/detail/guest/protocol.hpp>

namespace orrery::detail {

/// Runs a library of C or C++ scripts, through the C ABI. There is one for the life of a host, and
/// if that dies, it leaves the stack on the board.
Result<std::unique_ptr<Interpreter>> open_native_module(const char* library,
                                                        const RunLimits& limits, HostBoard& board);

}  // namespace orrery::detail
