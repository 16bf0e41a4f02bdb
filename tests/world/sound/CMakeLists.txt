orrery_tests(orrery::commands orrery::sound orrery::visual)
