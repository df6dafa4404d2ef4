# Stand-ins for the drivers, the tests of the back ends, and the checks of our declarations.
set(mock ${CMAKE_CURRENT_LIST_DIR})
set(mock_folder ${PROJECT_BINARY_DIR}/tests/mock)

add_executable(test_drivers ${mock}/../test_drivers.c)
target_include_directories(test_drivers PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_drivers PRIVATE throng_static PkgConfig::CMOCKA ${CMAKE_DL_LIBS})
target_compile_definitions(test_drivers PRIVATE MOCK_FOLDER="${mock_folder}")
add_test(NAME test_drivers COMMAND test_drivers)

# Each of these files is empty where the real header is missing.
add_library(api_checks OBJECT ${mock}/check_opencl_api.c ${mock}/check_cuda_api.c)
if(THRONG_NVCC)
  get_filename_component(toolkit ${THRONG_NVCC} REALPATH)
  get_filename_component(toolkit ${toolkit}/../.. ABSOLUTE)
  target_include_directories(api_checks SYSTEM PRIVATE ${toolkit}/include)
  find_file(THRONG_CUDA_STUB libcuda.so PATHS ${toolkit}/lib64/stubs NO_DEFAULT_PATH)
  if(THRONG_CUDA_STUB)
    target_compile_definitions(test_drivers PRIVATE CUDA_STUB="${THRONG_CUDA_STUB}")
  endif()
endif()

find_library(THRONG_OPENCL_LIBRARY libOpenCL.so.1)
if(THRONG_OPENCL_LIBRARY)
  add_library(faulty_opencl MODULE ${mock}/faulty_opencl.c)
  target_link_libraries(faulty_opencl PRIVATE -Wl,--no-as-needed ${THRONG_OPENCL_LIBRARY}
                                              ${CMAKE_DL_LIBS})
  set_target_properties(faulty_opencl PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${mock_folder})
  add_dependencies(test_drivers faulty_opencl)
endif()

# clang has __builtin_setjmp, which the mock switches threads with, only on some processors.
include(CheckCSourceCompiles)
include(CheckLanguage)
check_c_source_compiles("int main(void) { void *b[5]; return __builtin_setjmp(b); }"
                        THRONG_HAS_BUILTIN_SETJMP)
check_language(CXX)
if(CMAKE_CXX_COMPILER AND THRONG_HAS_BUILTIN_SETJMP AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  enable_language(CXX)
  add_library(mock_cuda SHARED ${mock}/cards.c ${mock}/streams.c ${mock}/grid.c ${mock}/kernels.cpp
                               ${mock}/minds.cpp)
  target_link_libraries(mock_cuda PRIVATE Threads::Threads)
  set_target_properties(mock_cuda PROPERTIES
    OUTPUT_NAME cuda SOVERSION 1 LIBRARY_OUTPUT_DIRECTORY ${mock_folder}
    CXX_STANDARD 17 CXX_VISIBILITY_PRESET hidden)
  # A shadow stack would take the switching for an attack.
  target_compile_options(mock_cuda PRIVATE $<$<STREQUAL:${CMAKE_SYSTEM_PROCESSOR},x86_64>:-fcf-protection=none>)
  # The kernels are written in C and for nvcc. These warnings are about neither.
  set(foreign pedantic missing-field-initializers unknown-pragmas unused-function unused-parameter)
  list(TRANSFORM foreign PREPEND -Wno-)
  set_source_files_properties(${mock}/kernels.cpp ${mock}/minds.cpp
                              PROPERTIES COMPILE_OPTIONS "${foreign}")
  add_dependencies(test_drivers mock_cuda)
endif()

# A test whose command finds the mock in place of NVIDIA's driver.
function(throng_add_mock_test name)
  if(TARGET mock_cuda AND THRONG_CUDA AND THRONG_NVCC)
    add_test(NAME ${name} COMMAND ${ARGN})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT LD_LIBRARY_PATH=${mock_folder})
  endif()
endfunction()
