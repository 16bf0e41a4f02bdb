orrery_module(PUBLIC orrery::files PRIVATE orrery::json orrery::reflect orrery::platform)

file(GLOB_RECURSE templates CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/templates/*")
orrery_embed(${MODULE} template_files "${PROJECT_SOURCE_DIR}/templates" ${templates})
