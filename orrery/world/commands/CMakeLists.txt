orrery_module(PUBLIC orrery::ecs PRIVATE orrery::files orrery::json)
