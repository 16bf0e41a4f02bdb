orrery_tests(orrery::commands orrery::render)
