orrery_module(PUBLIC orrery::scene
              PRIVATE orrery::files orrery::json orrery::log orrery::particles orrery::visual)
