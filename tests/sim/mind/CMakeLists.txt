orrery_tests(THREADED orrery::behavior orrery::fog orrery::gameplay orrery::input orrery::jobs orrery::log
             orrery::mind orrery::nav orrery::physics orrery::rules orrery::script orrery::tempo
             orrery::visual)
target_sources(${TESTS} PRIVATE ../physics/jolt_races.cpp)
