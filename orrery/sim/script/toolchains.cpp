#include <orrery/sim/script/detail/languages/system_tools.hpp>
#include <orrery/sim/script/toolchains.hpp>

namespace orrery {

std::string find_tool(const std::string& programs, std::string_view name) {
  return detail::SystemTools(programs).find({name});
}

std::vector<std::string> tool_environment(const std::string& programs) {
  return detail::SystemTools(programs).environment();
}

}  // namespace orrery
