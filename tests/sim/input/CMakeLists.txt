orrery_tests(orrery::input orrery::scene orrery::assets orrery::visual)
