# Head detection and tracking, for the programs. It is a library so that tests can call it.
throng_sources(vision_sources src/vision)
set(head_model ${PROJECT_SOURCE_DIR}/src/vision/heads.model)
throng_embed_texts(head_table vision/model.h throng_model_text ${head_model})
add_library(throng_vision STATIC ${vision_sources} ${head_table})
target_link_libraries(throng_vision PUBLIC throng_io_static ${CMAKE_DL_LIBS})

# LIBLINEAR is loaded when training starts, by the name of the version whose header this is.
find_path(LIBLINEAR_HEADERS linear.h PATH_SUFFIXES liblinear REQUIRED)
find_library(LIBLINEAR_LIBRARY linear REQUIRED)
get_filename_component(liblinear_file ${LIBLINEAR_LIBRARY} REALPATH)
get_filename_component(liblinear_name ${liblinear_file} NAME)
string(REGEX REPLACE "(\\.so\\.[0-9]+).*" "\\1" liblinear_name ${liblinear_name})
set_source_files_properties(src/vision/svm.c PROPERTIES
  INCLUDE_DIRECTORIES ${LIBLINEAR_HEADERS}
  COMPILE_DEFINITIONS THRONG_LIBLINEAR_LIBRARY="${liblinear_name}")

# For bench/tracking.py, which sets it beside OpenCV's.
add_executable(follow_points EXCLUDE_FROM_ALL bench/follow_points.c)
target_link_libraries(follow_points PRIVATE throng_vision)
