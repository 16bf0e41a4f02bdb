orrery_tests(orrery::core)
