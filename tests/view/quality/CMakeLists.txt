orrery_tests(orrery::quality)
