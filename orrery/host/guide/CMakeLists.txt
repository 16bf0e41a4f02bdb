orrery_module(
  PUBLIC orrery::commands
  PRIVATE orrery::animation orrery::gameplay orrery::input orrery::json orrery::logic
          orrery::modelling orrery::nav orrery::physics orrery::render orrery::scene
          orrery::session orrery::sound orrery::streaming orrery::terrain orrery::workspace)

file(GLOB pages CONFIGURE_DEPENDS
     "${PROJECT_SOURCE_DIR}/docs/*.md" "${PROJECT_SOURCE_DIR}/docs/examples/*.md"
     "${PROJECT_SOURCE_DIR}/docs/languages/*.md")
orrery_embed(${MODULE} guide_files "${PROJECT_SOURCE_DIR}"
             "${PROJECT_SOURCE_DIR}/templates/SKILL.md" ${pages})
