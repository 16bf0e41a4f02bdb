orrery_tests(THREADED orrery::terrain orrery::assets)
