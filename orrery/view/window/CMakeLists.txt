find_package(SDL3 REQUIRED CONFIG GLOBAL)
orrery_module(PUBLIC orrery::core orrery::devices orrery::rhi PRIVATE orrery::time SDL3::SDL3)
