orrery_tests(orrery::commands orrery::particles orrery::visual)
