orrery_tests(orrery::math)
