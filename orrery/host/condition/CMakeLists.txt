orrery_module(PUBLIC orrery::core PRIVATE orrery::assets orrery::json orrery::scene orrery::script)
