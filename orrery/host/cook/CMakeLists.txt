orrery_module(PUBLIC orrery::core orrery::assets PRIVATE orrery::ipc orrery::json)
