orrery_tests(orrery::toolkit orrery::cook)
add_dependencies(${TESTS} orrery-asset-worker)
