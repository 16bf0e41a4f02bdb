orrery_tests(orrery::play)
target_sources(${TESTS} PRIVATE ../../view/driver_leaks.cpp)
