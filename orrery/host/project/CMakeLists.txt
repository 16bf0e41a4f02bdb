orrery_module(PUBLIC orrery::files PRIVATE orrery::json orrery::reflect orrery::platform)

file(GLOB_RECURSE templates CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/templates/*")
orrery_embed(${MODULE} template_files "${PROJECT_SOURCE_DIR}/templates" ${templates})

# A sample that is also a template: what it is made of, and nothing that a run leaves in it.
set(platformer assets config effects locale maps mods prefabs scenes scripts tests)
list(TRANSFORM platformer REPLACE ".+" "${PROJECT_SOURCE_DIR}/samples/platformer/\\0/*")
file(GLOB_RECURSE platformer CONFIGURE_DEPENDS ${platformer})
orrery_embed(${MODULE} sample_files "${PROJECT_SOURCE_DIR}/samples" ${platformer})
