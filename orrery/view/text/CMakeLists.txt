# The shared HarfBuzz brings GLib, which shaping does not use, and 3 MB to each exported game. This
# copy is hidden, since Qt has the shared one in the same process.
orrery_find_library(HARFBUZZ_ARCHIVE libharfbuzz.a)
orrery_find_library(FREETYPE_LIBRARY freetype)
orrery_find_library(GRAPHITE graphite2)
orrery_find_library(FRIBIDI fribidi)
orrery_module(PUBLIC orrery::core orrery::math
              PRIVATE ${HARFBUZZ_ARCHIVE} ${FREETYPE_LIBRARY} ${GRAPHITE} ${FRIBIDI})
target_link_options(${MODULE} INTERFACE "LINKER:--exclude-libs,libharfbuzz.a")
orrery_embed(${MODULE} embedded_fonts "${ORRERY_ENV}/fonts"
             "${ORRERY_ENV}/fonts/OpenSans-SemiBold.ttf" "${ORRERY_ENV}/fonts/DejaVuSans.ttf")
