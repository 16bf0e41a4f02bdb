orrery_module(PUBLIC orrery::commands orrery::devices PRIVATE orrery::json)
