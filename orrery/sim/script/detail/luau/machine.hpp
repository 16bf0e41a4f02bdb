#pragma once

#include <orrery/sim/script/detail/guest/interpreter.hpp>

// All that the rest of the engine sees of Luau. Only a build with ORRERY_LUAU_DIR defines these.

namespace orrery::detail::luau {

/// Luau's sources do not say which release they are.
int bytecode_version();

std::unique_ptr<Interpreter> make_interpreter(const ApiCatalog& catalog, const RunLimits& limits);

}  // namespace orrery::detail::luau
