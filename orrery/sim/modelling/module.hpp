#pragma once

namespace orrery {

class Registry;

void register_modelling(Registry& registry);

}  // namespace orrery
