orrery_tests(THREADED orrery::input orrery::jobs orrery::nav orrery::overlay orrery::physics
             orrery::visual)
