orrery_module(PUBLIC orrery::core PRIVATE orrery::platform)
