# The checks that need a device. Each is reported as skipped where its driver or tool is missing.
file(GLOB check_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/check/*.c)
set(app ${PROJECT_SOURCE_DIR}/app)
add_executable(gpu_check ${check_sources} ${app}/bench_grid.c ${app}/bench_trial.c
                         ${app}/bench_world.c ${app}/bench_rules.c core/random_rules.c)
target_include_directories(gpu_check PRIVATE ${app} ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(gpu_check PRIVATE throng_static)

# Larger crowds show more of the kernels, which the sanitizers cannot see into.
add_test(NAME gpu_check_opencl
         COMMAND gpu_check opencl $<IF:$<BOOL:${THRONG_SANITIZE}>,--tiny,--quick>)
add_test(NAME gpu_check_cuda COMMAND gpu_check cuda --quick)
set_tests_properties(gpu_check_opencl gpu_check_cuda PROPERTIES SKIP_RETURN_CODE 77)

# Oclgrind preloads its library, which the address sanitizer refuses.
if(NOT THRONG_SANITIZE)
  add_test(NAME gpu_check_oclgrind
           COMMAND sh ${CMAKE_CURRENT_LIST_DIR}/under-oclgrind $<TARGET_FILE:gpu_check>)
  set_tests_properties(gpu_check_oclgrind PROPERTIES SKIP_RETURN_CODE 77)
endif()

if(TARGET test_on_opencl)
  add_dependencies(test_on_opencl throng)
  set_tests_properties(test_on_opencl PROPERTIES SKIP_RETURN_CODE 77)
endif()
