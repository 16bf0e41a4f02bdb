orrery_module(PUBLIC orrery::play PRIVATE orrery::guide orrery::scenario orrery::workspace)
