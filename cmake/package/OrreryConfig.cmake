# find_package(Orrery) gives:
#
#   Orrery::world        the ECS, reflection, commands and scenes
#   Orrery::session      projects, physics, scripts and the timeline; no window, GPU or sound device
#   Orrery::moba         the MOBA kit, for a game or beside Orrery::session
#   orrery_add_game()    a game that the engine's loader runs
#   Orrery_PROGRAMS_DIR  where the engine's programs are

if(CMAKE_VERSION VERSION_LESS 3.25)
  set(Orrery_NOT_FOUND_MESSAGE "Orrery needs CMake 3.25 or later, and this is ${CMAKE_VERSION}.")
elseif(NOT (CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 15)
       AND NOT (CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 20))
  set(Orrery_NOT_FOUND_MESSAGE "Orrery needs the language CXX, with GCC 15 or Clang 20, or later. \
This project has '${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}'.")
endif()
if(Orrery_NOT_FOUND_MESSAGE)
  set(Orrery_FOUND FALSE)
  return()
endif()

cmake_policy(VERSION 3.25...3.30)
get_filename_component(_orrery_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
set(Orrery_PROGRAMS_DIR "${_orrery_prefix}/bin")

# _orrery_import(NAME LIBRARY...)
function(_orrery_import name)
  if(TARGET Orrery::${name})
    return()
  endif()
  set(archives "")
  set(shared "")
  set(folder "")
  foreach(library IN LISTS ARGN)
    cmake_path(GET library STEM stem)
    if(library MATCHES "^(.*)/(orr[^/]*\\.so[^/]*)$")
      # CMake would look for one of the wheel's private names with "lib" before it.
      set(folder "${CMAKE_MATCH_1}")
      list(APPEND shared "-l:${CMAKE_MATCH_2}")
      continue()
    elseif(NOT library MATCHES "\\.a$")
      list(APPEND shared "${library}")
      continue()
    elseif(NOT TARGET Orrery::${stem})
      add_library(Orrery::${stem} STATIC IMPORTED)
      set_target_properties(Orrery::${stem} PROPERTIES IMPORTED_LOCATION "${library}")
    endif()
    list(APPEND archives Orrery::${stem})
  endforeach()
  list(JOIN archives "," archives)
  add_library(Orrery::${name} INTERFACE IMPORTED)
  target_link_libraries(Orrery::${name} INTERFACE Orrery::headers "$<LINK_GROUP:RESCAN,${archives}>"
                        ${shared} ${CMAKE_DL_LIBS})
  target_link_directories(Orrery::${name} INTERFACE ${folder})
  target_link_options(Orrery::${name} INTERFACE ${_orrery_link_options}
                      "LINKER:-rpath,${Orrery_LIBRARY_DIR}")
endfunction()

if(NOT TARGET Orrery::headers)
  add_library(Orrery::headers INTERFACE IMPORTED)
endif()
include("${CMAKE_CURRENT_LIST_DIR}/OrreryTargets.cmake")
set_target_properties(Orrery::headers PROPERTIES
  INTERFACE_INCLUDE_DIRECTORIES "${Orrery_INCLUDE_DIR}"
  INTERFACE_COMPILE_FEATURES cxx_std_23
  INTERFACE_COMPILE_OPTIONS "${_orrery_compile_options}")

# Scanning needs a tool that many installations of Clang lack.
if(NOT DEFINED CMAKE_CXX_SCAN_FOR_MODULES)
  set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
endif()

include("${CMAKE_CURRENT_LIST_DIR}/OrreryGame.cmake")
