orrery_tests(orrery::rhi)
