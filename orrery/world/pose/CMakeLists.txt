orrery_module(PUBLIC orrery::scene PRIVATE orrery::files)
