orrery_module(PUBLIC orrery::play
              PRIVATE orrery::diagnostics orrery::input orrery::jobs orrery::overlay)
