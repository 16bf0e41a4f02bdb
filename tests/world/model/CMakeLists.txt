orrery_tests(orrery::model orrery::scene orrery::assets orrery::visual)
