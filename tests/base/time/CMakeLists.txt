orrery_tests(orrery::time)
