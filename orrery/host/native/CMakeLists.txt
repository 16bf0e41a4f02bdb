orrery_module(PUBLIC orrery::log orrery::project PRIVATE orrery::platform orrery::script)
