cmake_minimum_required(VERSION 3.30)
project(Orrery VERSION 0.1.0 LANGUAGES CXX)

set(ORRERY_SANITIZE "" CACHE STRING "Sanitizers to build with, as -fsanitize takes them")
option(ORRERY_OPTIMISE_SIMULATION_ONLY "Leave the view, host and tools layers unoptimised" OFF)
option(ORRERY_TRACY "Send ticks, systems and jobs to the Tracy profiler" OFF)
set(ORRERY_LUAU_DIR "" CACHE PATH "A copy of Luau, built in its folder build/, for Luau scripts")

include(cmake/options.cmake)
include(cmake/precompile.cmake)
include(cmake/modules.cmake)
include(cmake/luau.cmake)

find_package(Qt6 REQUIRED COMPONENTS Widgets Svg)
find_package(qt6advanceddocking REQUIRED)

# Every folder with a CMakeLists.txt, two levels under orrery/, is a module.
file(GLOB modules CONFIGURE_DEPENDS orrery/*/*/CMakeLists.txt apps/*/CMakeLists.txt)
foreach(module IN LISTS modules)
  cmake_path(GET module PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()

add_subdirectory(kits/moba)
include(cmake/sdk.cmake)

add_subdirectory(bench)
enable_testing()
add_subdirectory(tests)
