# Linked in, so that an export has only the parts that it uses.
orrery_find_library(ZSTD_LIBRARY libzstd.a)
orrery_module(PUBLIC orrery::core PRIVATE orrery::platform ${ZSTD_LIBRARY})
