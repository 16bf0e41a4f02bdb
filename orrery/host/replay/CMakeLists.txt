orrery_module(PUBLIC orrery::session PRIVATE orrery::script)
