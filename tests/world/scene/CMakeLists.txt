orrery_tests(orrery::scene orrery::assets orrery::visual)
