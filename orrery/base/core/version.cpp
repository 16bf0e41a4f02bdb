#include <orrery/base/core/version.hpp>

namespace orrery {

std::string_view engine_version() {
  return ORRERY_VERSION;
}

}  // namespace orrery
