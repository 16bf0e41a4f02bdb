orrery_find_library(ZSTD_LIBRARY zstd)
orrery_module(PUBLIC orrery::core PRIVATE orrery::platform ${ZSTD_LIBRARY})
