#pragma once

#include <cstddef>

// The engine as the Python package loads it, with ctypes. The two are shipped together, so this is
// no stable interface: sdk/wheel/orrery/_native.py is its other half.

namespace orrery {

struct Game;

struct PythonReply {
  const char* json;  ///< {"ok", "result"} or {"ok", "error"}.
  std::size_t json_size;
  const char* bytes;
  std::size_t size;
};

/// An object is a session or a batch of environments, whose address a reply gave as "object".
struct PythonTable {
  /// `request` is {"verb", ...}, and `object` may be null. Long work polls `interrupted` on the
  /// calling thread, if that is not null.
  PythonReply* (*ask)(void* object, const char* request, const char* bytes, std::size_t size,
                      int (*interrupted)());
  /// For a batch. Null if all went well in every world.
  PythonReply* (*step)(void* object, const float* actions, std::size_t count, int restarts);
  void (*release)(PythonReply* reply);
  void (*close)(void* object);
};

/// Only the first call's arguments count. `game` may be null.
const PythonTable& python_table(const char* programs, const Game* game);

}  // namespace orrery
