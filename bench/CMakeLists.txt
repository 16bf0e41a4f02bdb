# One program holds every benchmark but the editor's, and links every module so that adding one needs no list.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/(bench|report)\\.cpp$")
get_property(modules GLOBAL PROPERTY ORRERY_MODULES)
add_executable(orrery-bench ${sources})
target_link_libraries(orrery-bench PRIVATE ${modules} Jolt::Jolt)
orrery_precompile(orrery-bench)
target_compile_definitions(orrery-bench PRIVATE "ORRERY_BENCH_OUTPUT=\"${CMAKE_CURRENT_BINARY_DIR}\"")
set_source_files_properties(assets.cpp PROPERTIES COMPILE_DEFINITIONS
                            "ORRERY_BENCH_PROGRAMS=\"${CMAKE_RUNTIME_OUTPUT_DIRECTORY}\"")
target_compile_definitions(orrery-bench PRIVATE
                           "ORRERY_BENCH_SCRIPTS=\"${CMAKE_CURRENT_SOURCE_DIR}/scripts\"")
if(TARGET luau)
  target_link_libraries(orrery-bench PRIVATE luau)
  set_source_files_properties(luau_peer.cpp PROPERTIES COMPILE_DEFINITIONS ORRERY_WITH_LUAU)
endif()
# Luau's names are Lua's, so the two cannot be in one unit.
set_source_files_properties(luau_peer.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_dependencies(orrery-bench orrery-asset-worker orrery-script-host orrery-bridge orrery-python)

add_executable(orrery-bare-window startup/bare_window.cpp)
target_link_libraries(orrery-bare-window PRIVATE SDL3::SDL3 ${WGPU})
set_property(SOURCE startup.cpp APPEND PROPERTY COMPILE_DEFINITIONS "ORRERY_ENV=\"${ORRERY_ENV}\"")
add_dependencies(orrery-bench orrery orrery-game orrery-bare-window)

add_executable(orrery-editor-bench editor/main.cpp)
add_library(bench-harness STATIC bench.cpp report.cpp)
target_link_libraries(bench-harness PRIVATE orrery::json orrery::time)
target_link_libraries(orrery-bench PRIVATE bench-harness)
target_link_libraries(orrery-editor-bench PRIVATE bench-harness orrery::editor orrery::widgets)
orrery_use_qt(orrery-editor-bench)
add_dependencies(orrery-editor-bench orrery-gpu-probe)
