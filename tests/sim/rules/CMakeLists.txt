orrery_tests(orrery::behavior orrery::fog orrery::gameplay orrery::input orrery::jobs orrery::log
             orrery::mind orrery::nav orrery::physics orrery::rules orrery::script orrery::tempo
             orrery::visual)
