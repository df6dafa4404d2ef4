# The throng command. It is linked statically with our libraries, so it runs from any folder.
throng_sources(app_sources app)
# What the games do, apart from drawing, is a library so that tests can feed it events.
set(play_sources play_game.c play_input.c play_motion.c play_save.c play_stage.c view_window.c)
list(TRANSFORM play_sources PREPEND ${PROJECT_SOURCE_DIR}/app/)
list(REMOVE_ITEM app_sources ${play_sources})
add_library(throng_play STATIC ${play_sources})
target_link_libraries(throng_play PUBLIC throng_io_static ${CMAKE_DL_LIBS})
list(REMOVE_ITEM app_sources ${PROJECT_SOURCE_DIR}/app/main.c)
add_library(throng_commands STATIC ${app_sources})
target_include_directories(throng_commands PUBLIC app)
target_compile_options(throng_commands PRIVATE $<$<CONFIG:Release>:-O2> ${cold_flags})
target_link_libraries(throng_commands PUBLIC throng_play throng_vision throng_cluster)
add_executable(throng app/main.c)
target_link_libraries(throng PRIVATE throng_commands)

find_package(MPI QUIET COMPONENTS C)
if(MPI_C_FOUND)
  add_executable(throng-mpi app/mpi/main.c app/mpi/network.c)
  target_link_libraries(throng-mpi PRIVATE throng_commands MPI::MPI_C)
else()
  message(STATUS "No MPI was found, so throng-mpi is left out")
endif()

# SDL2 is loaded when a window first opens, so only its headers are needed here.
pkg_check_modules(SDL2 REQUIRED sdl2>=2.0.10)
list(TRANSFORM SDL2_INCLUDE_DIRS PREPEND -isystem OUTPUT_VARIABLE sdl_includes)
set_source_files_properties(app/view_window.c PROPERTIES COMPILE_OPTIONS "${sdl_includes}")

# So is libmicrohttpd when a server starts, since it brings a TLS library with it.
pkg_check_modules(MICROHTTPD REQUIRED libmicrohttpd>=0.9.71)
set_source_files_properties(app/serve_http.c PROPERTIES
  INCLUDE_DIRECTORIES "${MICROHTTPD_INCLUDE_DIRS}")
file(GLOB web_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/app/web/*)
throng_embed_texts(web_table ${PROJECT_SOURCE_DIR}/app/serve_files.h serve_file ${web_files})
target_sources(throng_commands PRIVATE ${web_table})

file(GLOB report_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/app/report/*)
throng_embed_texts(report_table ${PROJECT_SOURCE_DIR}/app/report_files.h report_file ${report_files})
target_sources(throng_commands PRIVATE ${report_table})
