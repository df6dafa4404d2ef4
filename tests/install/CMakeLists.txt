# A user's project, which tests/install/run builds against an installed throng.
cmake_minimum_required(VERSION 3.18)
project(user LANGUAGES C)
find_package(throng 0.1 REQUIRED)

foreach(kind "" _static)
  add_executable(minimal${kind} minimal.c)
  target_link_libraries(minimal${kind} PRIVATE throng::throng${kind})
  add_executable(picture${kind} picture.c)
  target_link_libraries(picture${kind} PRIVATE throng::render${kind} throng::io${kind})
endforeach()
