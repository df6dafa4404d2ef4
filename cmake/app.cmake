# The throng command. It is linked statically with our libraries, so it runs from any folder.
throng_sources(app_sources app)
add_executable(throng ${app_sources})
target_link_libraries(throng PRIVATE throng_io_static throng_render_static)

# SDL2 is loaded when a window first opens, so only its headers are needed here.
pkg_check_modules(SDL2 REQUIRED sdl2>=2.0.10)
list(TRANSFORM SDL2_INCLUDE_DIRS PREPEND -isystem OUTPUT_VARIABLE sdl_includes)
set_source_files_properties(app/view_window.c PROPERTIES COMPILE_OPTIONS "${sdl_includes}")
