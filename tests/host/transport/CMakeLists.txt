orrery_tests(orrery::time orrery::transport)
