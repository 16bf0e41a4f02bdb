orrery_tests(THREADED orrery::audio orrery::commands orrery::visual ${CMAKE_DL_LIBS})
