#pragma once

#include <orrery/base/platform/file.hpp>

namespace orrery {

/// For a file or a folder that no other process will choose.
inline std::string unique_name() {
  return to_hex(system_entropy());
}

}  // namespace orrery
