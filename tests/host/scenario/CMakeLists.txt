orrery_tests(THREADED orrery::scenario orrery::jobs)
