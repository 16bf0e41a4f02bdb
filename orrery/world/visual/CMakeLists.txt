orrery_module(PUBLIC orrery::ecs orrery::overlay orrery::scene PRIVATE orrery::commands)
