orrery_tests(orrery::pack)
