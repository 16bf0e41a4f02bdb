find_package(Jolt REQUIRED GLOBAL)
# The package adds the definitions for its profiler and debug renderer by build type, but its
# library was built without them.
get_target_property(definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
string(REGEX REPLACE "\\$<\\$<CONFIG:[^>]*>:[^>]*>;?" "" definitions "${definitions}")
set_target_properties(Jolt::Jolt PROPERTIES
  INTERFACE_COMPILE_DEFINITIONS "${definitions};JPH_NO_DEBUG")

orrery_module(
  COLD "/(check|components|components_2d|debug_lines|events|force_commands|joint|layer_names|module|pen|query_commands|vehicle)\\.cpp$"
  PUBLIC orrery::commands PRIVATE orrery::assets orrery::jobs orrery::overlay orrery::scene
              orrery::terrain Jolt::Jolt)
# Jolt is built without RTTI, so a class that derives from its GroupFilter or Shape can have none.
set_source_files_properties(detail/pair_filter.cpp detail/terrain_shape.cpp
                            PROPERTIES COMPILE_OPTIONS -fno-rtti)
# The precompiled headers have RTTI, and a unity build can give them only to a whole target.
get_target_property(options ${MODULE} COMPILE_OPTIONS)
list(FILTER options EXCLUDE REGEX "-include-pch")
set_target_properties(${MODULE} PROPERTIES COMPILE_OPTIONS "${options}")
