orrery_module(PUBLIC orrery::session orrery::cook PRIVATE orrery::json orrery::workspace)
