cmake_minimum_required(VERSION 3.21)
project(first_lesson LANGUAGES C)

find_package(understudy REQUIRED HINTS ${PROJECT_SOURCE_DIR}/..)
add_executable(first_lesson first_lesson.c)
target_link_libraries(first_lesson PRIVATE understudy::c)

if(WIN32)  # Windows looks for the library beside the program.
  add_custom_command(TARGET first_lesson POST_BUILD
    COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:understudy::c> $<TARGET_FILE_DIR:first_lesson>)
endif()
