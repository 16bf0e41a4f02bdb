#include <orrery/host/session/detail/commands.hpp>

namespace orrery::detail {

void register_terrain_file_commands(Registry& /*registry*/) {}

}  // namespace orrery::detail
