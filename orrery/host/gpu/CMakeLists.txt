orrery_module(PUBLIC orrery::log orrery::quality PRIVATE orrery::files orrery::ipc orrery::json)
