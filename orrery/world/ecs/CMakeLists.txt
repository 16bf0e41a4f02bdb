orrery_module(PUBLIC orrery::reflect PRIVATE orrery::jobs orrery::platform)
