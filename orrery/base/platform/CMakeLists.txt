orrery_module(PUBLIC orrery::core PRIVATE ${CMAKE_DL_LIBS} pthread)
