# Only ./dev runs it, so it is not one of `programs`.
orrery_find_library(z_LIBRARY z)
orrery_find_library(sodium_LIBRARY sodium)
add_executable(orrery-packager command_stubs.cpp main.cpp stage.cpp wheel.cpp)
target_link_libraries(orrery-packager PRIVATE orrery::bundle orrery::files orrery::platform
                      orrery::toolkit ${sodium_LIBRARY} ${z_LIBRARY})
orrery_batch(orrery-packager)
orrery_precompile(orrery-packager)
