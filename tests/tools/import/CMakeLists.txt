orrery_tests(orrery::import ${JPEG_LIBRARY})
