#include <orrery/tools/cli/detail/grammar.hpp>

namespace orrery::detail {

std::vector<Verb> test_verbs() {
  return {};
}

}  // namespace orrery::detail
