orrery_tests(THREADED orrery::commands orrery::log orrery::modelling orrery::physics orrery::visual)
