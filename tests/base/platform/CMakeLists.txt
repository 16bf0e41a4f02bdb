orrery_tests(orrery::platform)
