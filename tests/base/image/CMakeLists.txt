orrery_tests(orrery::image ${PNG_LIBRARY})
