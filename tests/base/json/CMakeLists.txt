orrery_tests(orrery::json)
