orrery_module(QT PUBLIC orrery::workbench PRIVATE Qt6::Svg)

file(GLOB icons CONFIGURE_DEPENDS icons/*.svg)
orrery_embed(${MODULE} icon_files "${CMAKE_CURRENT_SOURCE_DIR}/icons" ${icons})

set(fonts OpenSans-Regular.ttf OpenSans-SemiBold.ttf SourceCodePro-Regular.ttf)
list(TRANSFORM fonts PREPEND "${ORRERY_ENV}/fonts/")
orrery_embed(${MODULE} interface_fonts "${ORRERY_ENV}/fonts" ${fonts})
