orrery_find_library(LUA_LIBRARY lua)

# QuickJS's `**` calls the C library's pow, which differs between machines. This copy calls ours.
find_library(QUICKJS_PACKAGE libquickjs.a PATHS "${ORRERY_ENV}/lib/quickjs" NO_DEFAULT_PATH REQUIRED)
set(quickjs "${CMAKE_CURRENT_BINARY_DIR}/libquickjs.a")
if("${QUICKJS_PACKAGE}" IS_NEWER_THAN "${quickjs}")
  execute_process(COMMAND "${CMAKE_OBJCOPY}" --redefine-sym pow=orrery_js_pow "${QUICKJS_PACKAGE}"
                          "${quickjs}" COMMAND_ERROR_IS_FATAL ANY)
endif()
file(STRINGS "${PROJECT_SOURCE_DIR}/environment.yml" version REGEX "quickjs=")
string(REGEX REPLACE ".*=" "" version "${version}")

set(cold api api_types catalog check_script debugger script_api script_code script_settings sdk
    shipping snippet toolchains)
list(JOIN cold | cold)
orrery_module(
  EXCEPTIONS
  COLD "/detail/languages/|/(${cold})\\.cpp$"
  PUBLIC orrery::reflect orrery::overlay orrery::log
  PRIVATE orrery::assets orrery::input orrery::ipc orrery::json orrery::locale orrery::player
          orrery::scene orrery::terrain ${LUA_LIBRARY} "${quickjs}")
target_compile_definitions(${MODULE} PRIVATE "ORRERY_QUICKJS_VERSION=\"${version}\"")

set(lua "${CMAKE_CURRENT_SOURCE_DIR}/detail/lua")
set(sandbox "${lua}/sandbox.lua" "${lua}/loading.lua" "${lua}/hidden_state.lua"
            "${lua}/snippets.lua")
orrery_embed(${MODULE} lua_files "${lua}" "${lua}/freezing.lua" ${sandbox})

# Lua's binding is compiled a second time, against Luau. See detail/lua/dialect.hpp.
if(TARGET luau)
  set(shared boxes columns entities library values vectors vm vm_errors vm_tools)
  list(TRANSFORM shared REPLACE ".+" "${lua}/\\0.cpp")
  file(GLOB own CONFIGURE_DEPENDS detail/luau/*.cpp)
  add_library(orrery-luau-binding OBJECT ${shared} ${own})
  target_compile_definitions(orrery-luau-binding PRIVATE ORRERY_LUAU_DIALECT)
  target_link_libraries(orrery-luau-binding PRIVATE orrery::reflect luau)
  target_sources(${MODULE} PRIVATE $<TARGET_OBJECTS:orrery-luau-binding>)
  target_link_libraries(${MODULE} PRIVATE $<LINK_ONLY:luau>)
  set_property(SOURCE detail/languages/luau.cpp PROPERTY COMPILE_DEFINITIONS ORRERY_WITH_LUAU)
  orrery_embed(${MODULE} luau_files "${CMAKE_CURRENT_SOURCE_DIR}"
               "${CMAKE_CURRENT_SOURCE_DIR}/detail/luau/dialect.luau" ${sandbox})
endif()

set(js "${CMAKE_CURRENT_SOURCE_DIR}/detail/js")
orrery_embed(${MODULE} js_files "${js}" "${js}/values.js" "${js}/library.js" "${js}/sandbox.js")

file(GLOB_RECURSE sdk CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/sdk/*")
list(FILTER sdk EXCLUDE REGEX "/sdk/README.md$|/__pycache__/")
orrery_embed(${MODULE} sdk_files "${PROJECT_SOURCE_DIR}/sdk" COMPRESSED ${sdk})
