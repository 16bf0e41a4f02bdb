orrery_module(PUBLIC orrery::session PRIVATE orrery::json orrery::script)
