orrery_module(PUBLIC orrery::platform orrery::rhi)
