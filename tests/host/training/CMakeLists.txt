orrery_tests(THREADED orrery::training orrery::jobs orrery::input)
