orrery_module(PUBLIC orrery::logic PRIVATE orrery::input orrery::nav orrery::overlay orrery::physics
              orrery::visual)
