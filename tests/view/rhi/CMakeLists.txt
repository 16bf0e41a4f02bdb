orrery_tests(orrery::rhi)
target_sources(${TESTS} PRIVATE ../driver_leaks.cpp)
