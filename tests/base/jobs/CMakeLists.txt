orrery_tests(THREADED orrery::jobs)
