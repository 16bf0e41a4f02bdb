orrery_tests(THREADED orrery::assets ${ZSTD_LIBRARY})
