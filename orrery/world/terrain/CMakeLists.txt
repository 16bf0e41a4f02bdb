orrery_module(PUBLIC orrery::scene PRIVATE orrery::assets orrery::commands)
