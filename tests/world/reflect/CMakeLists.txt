orrery_tests(orrery::reflect)
