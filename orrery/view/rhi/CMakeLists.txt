orrery_find_library(WGPU wgpu_native)
orrery_module(PUBLIC orrery::core orrery::math PRIVATE orrery::platform ${WGPU})
