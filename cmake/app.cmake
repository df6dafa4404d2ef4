# The throng command. It is linked statically with our libraries, so it runs from any folder.
throng_sources(app_sources app)
add_executable(throng ${app_sources})
target_link_libraries(throng PRIVATE throng_io_static throng_render_static)
