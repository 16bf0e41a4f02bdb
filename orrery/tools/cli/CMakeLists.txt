orrery_module(PRIVATE orrery::play orrery::cook orrery::jobs orrery::json orrery::platform)
