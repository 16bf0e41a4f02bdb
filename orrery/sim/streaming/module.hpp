#pragma once

namespace orrery {

class Registry;

void register_streaming(Registry& registry);

}  // namespace orrery
