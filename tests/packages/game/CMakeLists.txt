# A game outside the checkout. It takes Understudy from an installed package, or from COMMIT of the git URL FROM_GIT.
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES CXX)

if(FROM_GIT)
  include(FetchContent)
  FetchContent_Declare(understudy GIT_REPOSITORY ${FROM_GIT} GIT_TAG ${COMMIT})
  FetchContent_MakeAvailable(understudy)
else()
  find_package(understudy 0.1 REQUIRED)
endif()

# A header of the game's own, with the name of one of Understudy's.
file(WRITE ${PROJECT_BINARY_DIR}/own/core/result.hpp "#error Understudy included the game's header\n")
add_executable(game game.cpp)
target_include_directories(game PRIVATE ${PROJECT_BINARY_DIR}/own)
target_compile_options(game PRIVATE -fno-exceptions -fno-rtti -Wall -Werror)
target_link_libraries(game PRIVATE understudy::runtime)
