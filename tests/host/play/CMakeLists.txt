orrery_tests(orrery::toolkit SDL3::SDL3)
target_sources(${TESTS} PRIVATE ../../view/driver_leaks.cpp
               ../../view/window/virtual_display.cpp)
add_dependencies(${TESTS} orrery-asset-worker)
