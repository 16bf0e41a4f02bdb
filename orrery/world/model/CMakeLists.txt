orrery_module(PUBLIC orrery::reflect PRIVATE orrery::assets orrery::scene orrery::visual)
