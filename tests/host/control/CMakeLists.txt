orrery_find_library(SODIUM sodium)
orrery_tests(THREADED orrery::control orrery::time ${SODIUM})
target_sources(${TESTS} PRIVATE ../../sim/physics/jolt_races.cpp)
