# Each tests/FOLDER/test_NAME.c is one program. The folder's other C files are linked into each.
find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

function(throng_add_tests folder)
  file(GLOB tests CONFIGURE_DEPENDS ${folder}/test_*.c)
  file(GLOB support CONFIGURE_DEPENDS ${folder}/*.c)
  list(FILTER support EXCLUDE REGEX "/test_[^/]*$")
  set(shared ${folder}_test_support)
  add_library(${shared} STATIC ${support})
  target_include_directories(${shared} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(${shared} PUBLIC ${ARGN} PkgConfig::CMOCKA)
  target_compile_definitions(${shared} PUBLIC THRONG_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                              THRONG_BUILD_DIR="${PROJECT_BINARY_DIR}")
  foreach(source IN LISTS tests)
    get_filename_component(name ${source} NAME_WE)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE ${shared})
    add_test(NAME ${name} COMMAND ${name})
  endforeach()
endfunction()

include(kept/kept.cmake)
foreach(folder core people motion)
  throng_add_tests(${folder} throng_static)
endforeach()
if(TARGET throng_io_static)
  throng_add_tests(io throng_io_static)
  if(THRONG_SANITIZE) # Otherwise it is the program that users get.
    target_link_libraries(throng PRIVATE kept_family)
  endif()
  add_dependencies(test_algorithm_files throng)
  add_dependencies(test_anatomy throng)
  add_dependencies(test_clip_files throng)
  add_dependencies(test_command throng)
  add_dependencies(test_compare throng)
  add_dependencies(test_draw_bench throng)
  add_dependencies(test_dress_codes throng)
  add_dependencies(test_folders throng)
  add_dependencies(test_machine_files throng)
  add_dependencies(test_fuzzy_command throng)
  add_dependencies(test_match throng)
  add_dependencies(test_motion_command throng)
  add_dependencies(test_navigation throng)
  add_dependencies(test_outputs throng)
  add_dependencies(test_picture_keys throng)
  add_dependencies(test_resume throng)
  add_dependencies(test_window throng)
endif()
if(TARGET throng_render_static AND TARGET throng_io_static)
  throng_add_tests(render throng_render_static throng_io_static kept_family)
endif()

# The long run takes minutes under the sanitizers, and shows them nothing new.
add_executable(hash core/portable/hash.c core/random_rules.c)
target_link_libraries(hash PRIVATE throng_static)
if(NOT THRONG_SANITIZE)
  add_test(NAME non_determinism COMMAND hash 2000)
endif()

include(gpu/mock/mock.cmake)
include(gpu/gpu.cmake)
# The sanitizers make the mock's threads slow, and see the same host code under OpenCL.
throng_add_mock_test(gpu_check_cuda_mock gpu_check cuda
                     $<IF:$<BOOL:${THRONG_SANITIZE}>,--tiny,--quick>)

if(THRONG_SANITIZE)
  get_directory_property(all_tests TESTS)
  # Up to gcc 13, the leak checker can misread the thread-local storage of a library that was loaded
  # at run time, such as a driver, and crash at exit. Leaks are still found without that hook.
  set_property(TEST ${all_tests} APPEND PROPERTY ENVIRONMENT "ASAN_OPTIONS=intercept_tls_get_addr=0"
    "LSAN_OPTIONS=print_suppressions=0:suppressions='${CMAKE_CURRENT_SOURCE_DIR}/gpu/mock/driver_leaks.txt'")
endif()
