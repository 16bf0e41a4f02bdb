orrery_tests(orrery::commands orrery::render orrery::terrain)
target_sources(${TESTS} PRIVATE ../driver_leaks.cpp)
