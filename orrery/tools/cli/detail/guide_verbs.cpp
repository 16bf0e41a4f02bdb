#include <orrery/tools/cli/detail/grammar.hpp>

namespace orrery::detail {

std::vector<Verb> guide_verbs() {
  return {};
}

}  // namespace orrery::detail
