# A run shared among processes, for the programs. It is a library so that tests can call it.
throng_sources(cluster_sources src/cluster)
add_library(throng_cluster STATIC ${cluster_sources})
target_link_libraries(throng_cluster PUBLIC throng_io_static throng_render_static)
