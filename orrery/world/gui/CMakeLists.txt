orrery_module(PUBLIC orrery::ecs PRIVATE orrery::commands orrery::locale orrery::player orrery::scene)
