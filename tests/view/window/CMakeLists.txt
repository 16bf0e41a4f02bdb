orrery_tests(orrery::window orrery::time SDL3::SDL3)
target_sources(${TESTS} PRIVATE ../driver_leaks.cpp)
