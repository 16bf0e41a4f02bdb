# Luau is not packaged, so this finds the user's own copy. The target `luau` exists only if there is one.

if(NOT ORRERY_LUAU_DIR)
  return()
endif()

add_library(luau INTERFACE IMPORTED)
foreach(part Compiler Bytecode Ast VM Common)
  set(library "${ORRERY_LUAU_DIR}/build/libLuau.${part}.a")
  foreach(needed "${ORRERY_LUAU_DIR}/${part}/include" "${library}")
    if(NOT EXISTS "${needed}")
      message(FATAL_ERROR "ORRERY_LUAU_DIR is not a built copy of Luau: there is no ${needed}. "
                          "docs/languages/luau.md says how to build one.")
    endif()
  endforeach()
  target_link_libraries(luau INTERFACE "${library}")
  if(NOT part STREQUAL "VM")
    target_include_directories(luau INTERFACE "${ORRERY_LUAU_DIR}/${part}/include")
  endif()
endforeach()
# The machine's headers have the names of Lua's, so they are included as <VM/include/lua.h>. Its own
# sources name them in quotes.
target_include_directories(luau INTERFACE "${ORRERY_LUAU_DIR}")
target_compile_options(luau INTERFACE "-iquote${ORRERY_LUAU_DIR}/VM/include")
