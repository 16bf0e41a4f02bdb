# What the Python package loads. It brings its own C++ library, and shows nothing but one function.
add_library(orrery-python SHARED plain.cpp)
target_link_libraries(orrery-python PRIVATE orrery::python)
set(exports "${PROJECT_SOURCE_DIR}/cmake/package/python-exports.txt")
target_link_options(orrery-python PRIVATE -static-libstdc++ "LINKER:--version-script=${exports}")
set_target_properties(orrery-python PROPERTIES
                      LIBRARY_OUTPUT_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
add_dependencies(programs orrery-python)

# The same for a C++ game, which orrery_add_game links.
add_library(orrery-python-entry STATIC with_game.cpp)
target_link_libraries(orrery-python-entry PRIVATE orrery::python)
add_dependencies(orrery-python orrery orrery-python-entry)
