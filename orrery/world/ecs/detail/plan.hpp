#pragma once

#include <orrery/world/ecs/schema.hpp>

namespace orrery::detail {

/// Puts each system, of a list sorted by name, in the first wave of its stage that its `after` and
/// `before` allow. Systems that conflict are never in one wave, because an order between them is
/// required.
Result<std::array<std::vector<Wave>, stage_count>> plan_waves(
    const std::deque<SystemInfo>& systems);

}  // namespace orrery::detail
