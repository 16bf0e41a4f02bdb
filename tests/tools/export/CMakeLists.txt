orrery_tests(orrery::export)
