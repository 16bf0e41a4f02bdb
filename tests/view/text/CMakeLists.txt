orrery_tests(orrery::text)
