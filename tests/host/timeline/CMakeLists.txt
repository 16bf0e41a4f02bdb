orrery_tests(THREADED orrery::timeline orrery::scene)
