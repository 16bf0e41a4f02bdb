file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(orrery-moba STATIC ${sources})
add_library(orrery::moba ALIAS orrery-moba)
target_link_libraries(orrery-moba PUBLIC orrery::gameplay
                      PRIVATE orrery::behavior orrery::fog orrery::gui orrery::input orrery::nav
                              orrery::net orrery::overlay orrery::visual)
target_compile_options(orrery-moba PRIVATE -fno-exceptions)
orrery_batch(orrery-moba)
orrery_precompile(orrery-moba -fno-exceptions)
