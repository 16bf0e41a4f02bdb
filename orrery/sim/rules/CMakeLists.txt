orrery_module(PUBLIC orrery::logic PRIVATE orrery::script)
