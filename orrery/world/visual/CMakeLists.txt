orrery_module(PUBLIC orrery::ecs orrery::overlay orrery::scene orrery::time PRIVATE orrery::commands)
