orrery_module(PUBLIC orrery::commands PRIVATE orrery::control orrery::guide orrery::json)
