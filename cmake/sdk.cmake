# The C++ SDK: a CMake package in the build tree, and the component `sdk` of an installation. Both
# are at lib/cmake/Orrery, beside bin/. docs/cpp-sdk.md is its manual.
#
# The list of targets is written here and not by install(EXPORT), which would name each third-party
# library by its path in the environment.

include(CMakePackageConfigHelpers)

# orrery_link_closure(ITEM...)
# Adds all that the items need to the caller's `archives` and `shared`, which hold paths.
function(orrery_link_closure)
  set(waiting ${ARGN})
  while(waiting)
    list(POP_FRONT waiting item)
    string(REGEX REPLACE "^\\$<LINK_ONLY:(.*)>$" "\\1" item "${item}")
    if(item IN_LIST seen)
      continue()
    endif()
    list(APPEND seen "${item}")
    if(TARGET "${item}")
      get_target_property(imported ${item} IMPORTED)
      get_target_property(type ${item} TYPE)
      get_property(needed TARGET ${item} PROPERTY INTERFACE_LINK_LIBRARIES)
      if(NOT imported)
        get_target_property(folder ${item} BINARY_DIR)
        get_target_property(name ${item} NAME)
        list(APPEND needed "${folder}/lib${name}.a")
      elseif(NOT type STREQUAL "INTERFACE_LIBRARY")
        get_target_property(location ${item} LOCATION)
        list(APPEND needed "${location}")
      endif()
      list(APPEND waiting ${needed})
    elseif(item MATCHES "\\.a$")
      list(APPEND archives "${item}")
    elseif(IS_ABSOLUTE "${item}")
      list(APPEND shared "${item}")
    endif()
  endwhile()
  return(PROPAGATE archives shared)
endfunction()

# orrery_soname(VARIABLE LIBRARY)
# The name under which an installation has a shared library.
function(orrery_soname variable library)
  execute_process(COMMAND "${CMAKE_OBJDUMP}" -p "${library}" OUTPUT_VARIABLE headers
                  COMMAND_ERROR_IS_FATAL ANY)
  cmake_path(GET library FILENAME name)
  if(headers MATCHES "SONAME +([^\n]+)")
    set(name "${CMAKE_MATCH_1}")
  endif()
  set(${variable} "${name}" PARENT_SCOPE)
endfunction()

# orrery_sdk_target(NAME [PRIVATE_NAMES] MODULE... [WITHOUT LIBRARY...])
# Adds Orrery::NAME to the caller's `built` and `installed`, the two forms of OrreryTargets.cmake.
# With PRIVATE_NAMES it has the shared libraries as Bundle::add_guest names them, in the wheel.
function(orrery_sdk_target name)
  set(archives "")
  set(shared "")
  cmake_parse_arguments(PARSE_ARGV 1 arg PRIVATE_NAMES "" WITHOUT)
  orrery_link_closure(${arg_UNPARSED_ARGUMENTS})
  list(REMOVE_ITEM shared ${arg_WITHOUT})
  string(APPEND built "_orrery_import(${name}")
  string(APPEND installed "_orrery_import(${name}")
  foreach(library IN LISTS archives shared)
    if(library IN_LIST archives)
      cmake_path(GET library FILENAME file)
      set(place "orrery-sdk/${file}")
    else()
      orrery_soname(file "${library}")
      set(place "orrery/${file}")
      if(arg_PRIVATE_NAMES)
        string(REGEX REPLACE "^lib" "orrery-python/orr" place "${file}")
      endif()
    endif()
    string(APPEND built "\n  \"${library}\"")
    string(APPEND installed "\n  \"\${_orrery_prefix}/lib/${place}\"")
  endforeach()
  string(APPEND built ")\n")
  string(APPEND installed ")\n")
  list(APPEND all_archives ${archives})
  return(PROPAGATE built installed all_archives)
endfunction()

block()
  # Those that a result, or the meaning of an inline function, depends on.
  get_directory_property(compile_options COMPILE_OPTIONS)
  list(FILTER compile_options INCLUDE REGEX "^-(ffp-contract|fno-math-errno|m|pthread|f.*sanitize)")
  get_directory_property(link_options LINK_OPTIONS)
  list(JOIN compile_options " " compile_options)
  list(JOIN link_options " " link_options)
  string(CONCAT options "set(_orrery_compile_options ${compile_options})\n"
                        "set(_orrery_link_options ${link_options} -pthread)\n")
  string(CONCAT built "${options}" "set(Orrery_INCLUDE_DIR \"${PROJECT_SOURCE_DIR}\")\n"
                      "set(Orrery_LIBRARY_DIR \"${ORRERY_ENV}/lib\")\n")
  string(CONCAT installed "${options}" [[set(Orrery_INCLUDE_DIR "${_orrery_prefix}/include")]] "\n"
                          [[set(Orrery_LIBRARY_DIR "${_orrery_prefix}/lib/orrery")]] "\n")

  orrery_sdk_target(world orrery::scene orrery::jobs orrery::json orrery::log)
  orrery_sdk_target(session orrery::session)
  orrery_sdk_target(moba orrery::moba)
  orrery_sdk_target(project_main orrery-project-main)
  # Python plays no sound, so the wheel has no OpenAL under a private name.
  orrery_sdk_target(python_entry PRIVATE_NAMES orrery-python-entry WITHOUT "${openal_LIBRARY}")
  # GNU ld keeps a library even if only code that it drops has used it.
  orrery_sdk_target(shipped_main orrery-shipped-main WITHOUT "${SQLITE_LIBRARY}")

  set(package "${PROJECT_BINARY_DIR}/lib/cmake/Orrery")
  set(fixed cmake/package/OrreryConfig.cmake cmake/package/OrreryGame.cmake
            cmake/package/python-exports.txt)
  file(MAKE_DIRECTORY "${package}")
  foreach(file IN LISTS fixed)
    configure_file("${file}" "${package}" COPYONLY)
  endforeach()
  write_basic_package_version_file("${package}/OrreryConfigVersion.cmake"
                                   COMPATIBILITY SameMinorVersion)
  file(GENERATE OUTPUT "${package}/OrreryTargets.cmake" CONTENT "${built}")
  file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/installed/OrreryTargets.cmake" CONTENT "${installed}")

  list(REMOVE_DUPLICATES all_archives)
  install(FILES ${all_archives} DESTINATION lib/orrery-sdk COMPONENT sdk)
  install(FILES ${fixed} "${package}/OrreryConfigVersion.cmake"
                "${PROJECT_BINARY_DIR}/installed/OrreryTargets.cmake"
          DESTINATION lib/cmake/Orrery COMPONENT sdk)
  install(DIRECTORY orrery/base orrery/world orrery/sim orrery/view orrery/host
          DESTINATION include/orrery COMPONENT sdk FILES_MATCHING PATTERN *.hpp
          PATTERN detail EXCLUDE PATTERN shaders EXCLUDE)
  install(DIRECTORY kits DESTINATION include COMPONENT sdk FILES_MATCHING PATTERN *.hpp
          PATTERN input.json PATTERN detail EXCLUDE)
  # The ECS's templates need its private headers.
  install(DIRECTORY orrery/world/ecs/detail DESTINATION include/orrery/world/ecs COMPONENT sdk
          FILES_MATCHING PATTERN *.hpp)
endblock()

# `orrery run` links a C++ game against these.
add_dependencies(orrery orrery-project-main orrery-shipped-main orrery-moba)
