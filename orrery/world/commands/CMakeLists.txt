orrery_module(PUBLIC orrery::ecs PRIVATE orrery::json)
