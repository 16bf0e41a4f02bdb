orrery_tests(THREADED orrery::physics orrery::scene orrery::jobs)
