orrery_module(PUBLIC orrery::logic PRIVATE orrery::jobs orrery::nav orrery::script)
