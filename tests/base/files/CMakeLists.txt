orrery_tests(orrery::files)
