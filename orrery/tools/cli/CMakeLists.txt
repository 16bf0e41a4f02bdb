orrery_module(PRIVATE orrery::toolkit orrery::guide orrery::scenario orrery::workspace orrery::cook orrery::jobs orrery::json orrery::platform)
