orrery_module(PUBLIC orrery::pose PRIVATE orrery::log orrery::model orrery::physics)
