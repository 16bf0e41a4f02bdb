orrery_tests(orrery::log)
