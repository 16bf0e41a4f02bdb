orrery_tests(orrery::commands orrery::jobs orrery::render)
target_sources(${TESTS} PRIVATE ../driver_leaks.cpp)
