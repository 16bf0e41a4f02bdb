orrery_tests(orrery::animation orrery::log orrery::model orrery::physics orrery::tempo
             orrery::visual)
