# The shared HarfBuzz brings GLib, which shaping does not use, and 3 MB to each exported game. This
# copy is hidden, since Qt has the shared one in the same process.
orrery_find_library(HARFBUZZ_ARCHIVE libharfbuzz.a)
orrery_find_library(FREETYPE_LIBRARY freetype)
orrery_find_library(GRAPHITE graphite2)
orrery_find_library(FRIBIDI fribidi)
orrery_find_library(ZSTD_LIBRARY libzstd.a)
orrery_module(PUBLIC orrery::core orrery::math
              PRIVATE ${HARFBUZZ_ARCHIVE} ${FREETYPE_LIBRARY} ${GRAPHITE} ${FRIBIDI} ${ZSTD_LIBRARY})
target_link_options(${MODULE} INTERFACE "LINKER:--exclude-libs,libharfbuzz.a")

# Compressed, they add half as much to each exported game.
set(fonts "")
foreach(name OpenSans-SemiBold.ttf DejaVuSans.ttf)
  set(font "${CMAKE_CURRENT_BINARY_DIR}/${name}.zst")
  if(NOT EXISTS "${font}")
    execute_process(COMMAND "${ORRERY_ENV}/bin/zstd" -19 --quiet "${ORRERY_ENV}/fonts/${name}" -o "${font}"
                    COMMAND_ERROR_IS_FATAL ANY)
  endif()
  list(APPEND fonts "${font}")
endforeach()
orrery_embed(${MODULE} embedded_fonts "${CMAKE_CURRENT_BINARY_DIR}" ${fonts})
