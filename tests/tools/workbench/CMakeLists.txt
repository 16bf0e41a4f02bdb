orrery_tests(THREADED orrery::workbench)
target_sources(${TESTS} PRIVATE ../../view/driver_leaks.cpp ../../sim/physics/jolt_races.cpp)
add_dependencies(${TESTS} orrery-asset-worker)
