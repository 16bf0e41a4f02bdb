# It is loaded into other languages' runtimes, so it brings its own C++ library, and shows nothing
# but its three functions.
add_library(orrery-bridge SHARED exports.cpp)
target_link_libraries(orrery-bridge PRIVATE orrery::script)
target_link_options(orrery-bridge PRIVATE -static-libstdc++ -Wl,--exclude-libs,ALL)
set_target_properties(orrery-bridge PROPERTIES
                      LIBRARY_OUTPUT_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
add_dependencies(programs orrery-bridge)
