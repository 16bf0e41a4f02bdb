orrery_tests(orrery::toolkit)
target_sources(${TESTS} PRIVATE ../../view/driver_leaks.cpp)
add_dependencies(${TESTS} orrery-asset-worker)
