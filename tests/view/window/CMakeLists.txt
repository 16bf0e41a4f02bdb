orrery_tests(orrery::window)
target_sources(${TESTS} PRIVATE ../driver_leaks.cpp)
