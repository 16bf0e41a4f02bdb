orrery_module(PUBLIC orrery::reflect PRIVATE orrery::commands orrery::scene)
