orrery_module(PUBLIC orrery::log orrery::platform orrery::project
              PRIVATE orrery::gpu orrery::json orrery::script)
