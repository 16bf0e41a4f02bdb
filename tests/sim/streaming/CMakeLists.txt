orrery_tests(THREADED orrery::commands orrery::log orrery::streaming orrery::visual)
