orrery_module(PUBLIC orrery::core orrery::math)
