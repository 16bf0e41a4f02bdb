orrery_tests(orrery::guide orrery::toolkit)
