# orrery_add_game(NAME SOURCE...)
# One of the sources defines orrery::make_game(). NAME is an object library, which takes more
# sources, options and libraries as any target does. These are linked from it, into bin/:
#
#   orrery-project  all of `orrery`, with the game; it also plays for the editor
#   orrery-shipped  what an export names `game`; it is built only when asked for
#   orrery-python   what the Python package loads; likewise
function(orrery_add_game name)
  add_library(${name} OBJECT ${ARGN})
  target_link_libraries(${name} PUBLIC Orrery::headers)
  set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  # An export is the same wherever the project and the engine are.
  target_compile_options(${name} PRIVATE -ffunction-sections -fdata-sections
                         "-ffile-prefix-map=${Orrery_INCLUDE_DIR}/="
                         "-ffile-prefix-map=${CMAKE_SOURCE_DIR}/=")

  add_executable(orrery-project)
  target_link_libraries(orrery-project PRIVATE ${name} Orrery::project_main)
  add_executable(orrery-shipped EXCLUDE_FROM_ALL)
  target_link_libraries(orrery-shipped PRIVATE ${name} Orrery::shipped_main)
  target_link_options(orrery-shipped PRIVATE LINKER:--strip-debug LINKER:--build-id=none)
  set_target_properties(orrery-project orrery-shipped PROPERTIES
                        RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/bin")
  add_library(orrery-python MODULE EXCLUDE_FROM_ALL)
  target_link_libraries(orrery-python PRIVATE ${name} Orrery::python_entry)
  target_link_options(orrery-python PRIVATE -static-libstdc++ LINKER:--undefined=orrery_python
                      "LINKER:--version-script=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/python-exports.txt")
  set_target_properties(orrery-python PROPERTIES PREFIX "" SUFFIX ""
                        LIBRARY_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/bin")
  file(GENERATE OUTPUT "${CMAKE_BINARY_DIR}/bin/programs.txt" CONTENT "${Orrery_PROGRAMS_DIR}")
endfunction()
