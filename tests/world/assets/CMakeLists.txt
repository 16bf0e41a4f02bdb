orrery_tests(THREADED orrery::assets)
