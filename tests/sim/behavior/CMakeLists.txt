orrery_tests(THREADED orrery::behavior orrery::input orrery::jobs orrery::nav orrery::physics
             orrery::script orrery::visual)
