orrery_find_library(LUA_LIBRARY lua)
orrery_module(
  PUBLIC orrery::reflect orrery::overlay orrery::log
  PRIVATE orrery::assets orrery::input orrery::ipc orrery::json orrery::scene ${LUA_LIBRARY})

set(lua "${CMAKE_CURRENT_SOURCE_DIR}/detail/lua")
orrery_embed(${MODULE} lua_files "${lua}" "${lua}/sandbox.lua" "${lua}/loading.lua"
             "${lua}/hidden_state.lua" "${lua}/snippets.lua")

file(GLOB_RECURSE sdk CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/sdk/*")
list(FILTER sdk EXCLUDE REGEX "/sdk/README.md$|/__pycache__/")
orrery_embed(${MODULE} sdk_files "${PROJECT_SOURCE_DIR}/sdk" ${sdk})
