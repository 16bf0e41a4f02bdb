orrery_module(PUBLIC orrery::logic PRIVATE orrery::gameplay orrery::input orrery::overlay)
