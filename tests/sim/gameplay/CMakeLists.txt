orrery_tests(orrery::gameplay orrery::behavior orrery::nav orrery::rules orrery::script
             orrery::physics orrery::input orrery::tempo orrery::overlay orrery::visual)
