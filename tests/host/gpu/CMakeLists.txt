orrery_tests(THREADED orrery::gpu orrery::probe)
add_dependencies(${TESTS} orrery-gpu-probe)
