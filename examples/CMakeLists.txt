# This builds inside Understudy, or by itself against an installed package.
cmake_minimum_required(VERSION 3.25)
project(understudy_examples LANGUAGES C CXX)
if(PROJECT_IS_TOP_LEVEL)
  find_package(understudy REQUIRED)
endif()

if(TARGET understudy::runtime)
  add_executable(first_lesson first_lesson.cpp)
  target_link_libraries(first_lesson PRIVATE understudy::runtime)
endif()

add_executable(first_lesson_c first_lesson.c)
target_link_libraries(first_lesson_c PRIVATE understudy::c)

add_library(fight STATIC fighter/fight.c fighter/learning.c fighter/script.c)
target_link_libraries(fight PUBLIC understudy::c)
add_executable(fighter_trial fighter/trial.c)
target_link_libraries(fighter_trial PRIVATE fight)
if(UNIX)
  add_executable(fighter fighter/play.c)
  target_link_libraries(fighter PRIVATE fight)
endif()
