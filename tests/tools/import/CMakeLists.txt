orrery_tests(orrery::import orrery::pose ${turbojpeg_LIBRARY} ${webp_LIBRARY} ${sndfile_LIBRARY}
             ${OpenEXRCore_LIBRARY})
target_include_directories(${TESTS} SYSTEM PRIVATE "${ORRERY_ENV}/include/OpenEXR"
                                                   "${ORRERY_ENV}/include/Imath")
