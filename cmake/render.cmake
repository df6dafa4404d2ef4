# libthrong-render. Its shaders are compiled in as text, so that an installed copy needs no files.
pkg_check_modules(EPOXY REQUIRED IMPORTED_TARGET epoxy)

throng_sources(render_sources src/render)
file(GLOB shader_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/render/shaders/*)
set(shader_table ${PROJECT_BINARY_DIR}/generated/shader_table.c)
add_custom_command(
  OUTPUT ${shader_table}
  COMMAND ${CMAKE_COMMAND} "-DFILES=${shader_files}" -DOUTPUT=${shader_table}
          -DHEADER=render/shaders.h -DTYPE=throng_shader_file
          -P ${CMAKE_CURRENT_LIST_DIR}/embed_texts.cmake
  DEPENDS ${shader_files} ${CMAKE_CURRENT_LIST_DIR}/embed_texts.cmake
  COMMENT "Embedding shaders"
  VERBATIM)
list(APPEND render_sources ${shader_table})

add_library(throng_render_static STATIC ${render_sources})
target_link_libraries(throng_render_static PUBLIC throng_static PkgConfig::EPOXY ${CMAKE_DL_LIBS})
target_link_libraries(throng_render_static PUBLIC ${MESHOPTIMIZER_LIBRARY})
