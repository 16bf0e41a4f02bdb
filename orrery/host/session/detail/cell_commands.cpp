#include <orrery/host/session/detail/commands.hpp>

namespace orrery::detail {

void register_cell_commands(Registry& /*registry*/) {}

}  // namespace orrery::detail
