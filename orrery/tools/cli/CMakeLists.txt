orrery_module(PRIVATE orrery::toolkit orrery::control orrery::mcp orrery::time orrery::guide orrery::scenario orrery::workspace orrery::cook orrery::jobs orrery::json orrery::platform)
