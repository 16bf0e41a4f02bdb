orrery_find_library(LUA_LIBRARY lua)
orrery_module(
  PUBLIC orrery::reflect orrery::overlay
  PRIVATE orrery::assets orrery::input orrery::log orrery::scene ${LUA_LIBRARY})

orrery_embed(${MODULE} lua_files "${CMAKE_CURRENT_SOURCE_DIR}/detail/lua"
             "${CMAKE_CURRENT_SOURCE_DIR}/detail/lua/sandbox.lua"
             "${CMAKE_CURRENT_SOURCE_DIR}/detail/lua/input.lua"
             "${CMAKE_CURRENT_SOURCE_DIR}/detail/lua/physics.lua"
             "${CMAKE_CURRENT_SOURCE_DIR}/detail/lua/hidden_state.lua"
             "${CMAKE_CURRENT_SOURCE_DIR}/detail/lua/snippets.lua")
