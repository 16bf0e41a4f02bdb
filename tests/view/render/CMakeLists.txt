orrery_tests(orrery::commands orrery::jobs orrery::render)
