orrery_tests(THREADED orrery::ecs orrery::jobs)
