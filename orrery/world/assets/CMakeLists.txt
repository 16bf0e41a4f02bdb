orrery_find_library(ZSTD_LIBRARY zstd)
orrery_module(PUBLIC orrery::core orrery::math orrery::files PRIVATE ${ZSTD_LIBRARY})
