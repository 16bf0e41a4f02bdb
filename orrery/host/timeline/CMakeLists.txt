orrery_module(PUBLIC orrery::commands PRIVATE orrery::files orrery::json orrery::platform
              orrery::script)
