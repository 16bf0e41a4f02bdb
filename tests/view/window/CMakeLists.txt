orrery_tests(orrery::window)
