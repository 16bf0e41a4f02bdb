orrery_module(PUBLIC orrery::core orrery::math orrery::files orrery::polygons PRIVATE orrery::json)
