#pragma once

#include <orrery/world/reflect/describe.hpp>

namespace orrery::detail {

/// On an entity whose script has started.
struct ScriptRun {
  struct Timer {
    std::uint64_t tick = 0;
    SharedString method;
    Value argument;
  };

  AssetRef source;  ///< Kept for on_destroy, by when the Script may name another.
  SharedArray<Timer> timers;
  std::uint32_t version = 1;
  std::uint64_t keys = 0;
};

void describe(Describer<ScriptRun::Timer>& type);
void describe(Describer<ScriptRun>& type);

}  // namespace orrery::detail
