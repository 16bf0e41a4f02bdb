orrery_tests(THREADED orrery::cook orrery::ipc orrery::pose)
add_dependencies(${TESTS} orrery-asset-worker test-child)
