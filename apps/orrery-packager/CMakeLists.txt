# Only ./dev runs it, so it is not one of `programs`.
add_executable(orrery-packager main.cpp stage.cpp)
target_link_libraries(orrery-packager PRIVATE orrery::bundle orrery::files orrery::platform)
