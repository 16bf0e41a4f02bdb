orrery_module(PUBLIC orrery::core PRIVATE orrery::files orrery::json orrery::platform)
