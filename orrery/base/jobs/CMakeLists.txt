find_package(Threads REQUIRED)
orrery_module(PUBLIC orrery::core orrery::profile PRIVATE Threads::Threads)
