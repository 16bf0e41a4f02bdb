orrery_tests(THREADED orrery::toolkit)
target_sources(${TESTS} PRIVATE ../../sim/physics/jolt_races.cpp)
