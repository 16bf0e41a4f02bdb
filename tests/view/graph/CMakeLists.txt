orrery_tests(orrery::graph)
