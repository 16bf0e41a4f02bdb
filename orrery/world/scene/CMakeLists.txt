orrery_module(PUBLIC orrery::commands PRIVATE orrery::assets orrery::json)
