orrery_module(PUBLIC orrery::scene)
