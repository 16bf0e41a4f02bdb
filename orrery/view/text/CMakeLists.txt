orrery_find_library(HARFBUZZ harfbuzz)
orrery_find_library(FRIBIDI fribidi)
orrery_module(PUBLIC orrery::core orrery::math PRIVATE ${HARFBUZZ} ${FRIBIDI})
orrery_embed(${MODULE} embedded_fonts "${ORRERY_ENV}/fonts"
             "${ORRERY_ENV}/fonts/OpenSans-SemiBold.ttf" "${ORRERY_ENV}/fonts/DejaVuSans.ttf")
