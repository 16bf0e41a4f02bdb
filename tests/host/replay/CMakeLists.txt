orrery_tests(orrery::replay orrery::scene)
