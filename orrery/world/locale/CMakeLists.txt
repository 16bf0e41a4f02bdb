orrery_module(PUBLIC orrery::core PRIVATE orrery::assets orrery::ecs orrery::json)
