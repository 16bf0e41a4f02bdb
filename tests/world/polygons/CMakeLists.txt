orrery_tests(orrery::polygons)
