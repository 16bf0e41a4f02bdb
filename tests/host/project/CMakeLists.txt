orrery_tests(orrery::project)
