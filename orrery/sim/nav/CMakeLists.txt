orrery_module(PUBLIC orrery::logic PRIVATE orrery::jobs orrery::overlay orrery::physics)
