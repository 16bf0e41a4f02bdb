orrery_module(PUBLIC orrery::play PRIVATE orrery::control orrery::guide orrery::scenario orrery::workspace)
