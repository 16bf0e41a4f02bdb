orrery_tests(orrery::commands orrery::visual)
