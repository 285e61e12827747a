cmake_minimum_required(VERSION 3.16)
project(bladetrace_tests CXX)
find_package(bladetrace 0.2 REQUIRED)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)

add_executable(sword sword.cpp)
target_link_libraries(sword PRIVATE bladetrace::static)
add_executable(wrapper wrapper.cpp)
target_link_libraries(wrapper PRIVATE bladetrace::shared)
add_executable(bout bout.cpp)
target_link_libraries(bout PRIVATE bladetrace::shared)
