orrery_module(PUBLIC orrery::assets orrery::commands PRIVATE orrery::files orrery::json)
