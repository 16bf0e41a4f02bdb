orrery_module(PUBLIC orrery::ecs)
