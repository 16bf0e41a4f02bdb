orrery_module(PUBLIC orrery::commands PRIVATE orrery::assets orrery::files orrery::json)
