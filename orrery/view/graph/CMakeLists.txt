orrery_module(PUBLIC orrery::rhi)
