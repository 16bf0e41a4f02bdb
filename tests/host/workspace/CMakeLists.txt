orrery_tests(orrery::toolkit)
add_dependencies(${TESTS} orrery-asset-worker)
