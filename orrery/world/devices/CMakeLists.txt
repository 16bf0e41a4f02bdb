orrery_module(PUBLIC orrery::math)
