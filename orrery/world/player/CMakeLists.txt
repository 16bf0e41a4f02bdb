orrery_module(PUBLIC orrery::reflect PRIVATE orrery::commands orrery::json orrery::locale)
