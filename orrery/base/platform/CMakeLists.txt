orrery_module(PUBLIC orrery::core)
