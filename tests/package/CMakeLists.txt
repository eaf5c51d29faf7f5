# A user's project, built against the installed package.
cmake_minimum_required(VERSION 3.23)
project(user LANGUAGES CXX)
find_package(ferz REQUIRED)
add_executable(user ${EXAMPLE}.cpp)
target_link_libraries(user PRIVATE ferz::csp ferz::problems)
add_executable(student ${STUDY}.cpp)
target_link_libraries(student PRIVATE ferz::lab)
