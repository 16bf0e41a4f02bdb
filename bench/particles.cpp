#include <bench/bench.hpp>

namespace orrery::bench {

Result<> particle_storm(Report /*report*/) {
  return {};
}

}  // namespace orrery::bench
