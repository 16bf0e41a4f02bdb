orrery_module(PUBLIC orrery::ecs PRIVATE orrery::assets orrery::commands orrery::locale orrery::player orrery::scene)
