# libthrong-render. Its shaders are compiled in as text, so that an installed copy needs no files.
pkg_check_modules(EPOXY REQUIRED IMPORTED_TARGET epoxy)

throng_sources(render_sources src/render)
file(GLOB shader_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/render/shaders/*)
throng_embed_texts(shader_table render/shaders.h throng_shader_file ${shader_files})
list(APPEND render_sources ${shader_table})

add_library(throng_render_static STATIC ${render_sources})
target_link_libraries(throng_render_static PUBLIC throng_static PkgConfig::EPOXY ${CMAKE_DL_LIBS})
target_link_libraries(throng_render_static PUBLIC ${MESHOPTIMIZER_LIBRARY})
