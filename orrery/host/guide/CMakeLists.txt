orrery_module(PUBLIC orrery::play)
