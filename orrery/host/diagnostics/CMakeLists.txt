orrery_module(PUBLIC orrery::log orrery::platform orrery::project
              PRIVATE orrery::audio orrery::gpu orrery::json orrery::script)
