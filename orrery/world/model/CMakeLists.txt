orrery_module(PUBLIC orrery::reflect PRIVATE orrery::assets orrery::pose orrery::scene orrery::visual)
