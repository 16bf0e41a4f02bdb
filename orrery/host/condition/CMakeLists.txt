orrery_module(PUBLIC orrery::core PRIVATE orrery::assets orrery::json orrery::logic orrery::scene orrery::script)
