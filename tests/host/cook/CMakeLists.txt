orrery_tests(THREADED orrery::cook orrery::ipc)
add_dependencies(${TESTS} orrery-asset-worker test-child)
