orrery_find_library(JPEG_LIBRARY turbojpeg)
orrery_find_library(MESHOPTIMIZER_LIBRARY meshoptimizer)
orrery_find_library(PNG_LIBRARY png16)
orrery_module(PUBLIC orrery::core orrery::assets orrery::image
              PRIVATE orrery::cook orrery::ipc orrery::json
                      ${JPEG_LIBRARY} ${MESHOPTIMIZER_LIBRARY} ${PNG_LIBRARY})
