orrery_find_library(z_LIBRARY z)
orrery_module(PUBLIC orrery::core PRIVATE orrery::files orrery::json orrery::platform ${z_LIBRARY})
