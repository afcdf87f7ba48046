find_package(Catch2 3 REQUIRED)
include(Catch)
add_compile_options(-O0)
# All share one precompiled header, so all take what those that use HDF5 define.
add_compile_definitions("$<$<COMPILE_LANGUAGE:CXX>:$<TARGET_PROPERTY:HighFive::HighFive,INTERFACE_COMPILE_DEFINITIONS>>")

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support})
target_link_libraries(test_support PUBLIC understudy_core Catch2::Catch2)
understudy_precompile(test_support test_support
  <catch2/catch_test_macros.hpp> <catch2/generators/catch_generators.hpp> <catch2/matchers/catch_matchers_string.hpp>)
set_source_files_properties(support/files.cpp viewer/screen.cpp fuzz/readers.cpp PROPERTIES COMPILE_DEFINITIONS
  "UNDERSTUDY_ROOT=\"${PROJECT_SOURCE_DIR}\";UNDERSTUDY_COMMAND=\"${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/understudy\"")

foreach(folder core recorder learner sdk neural datasets engine animation render playbook games studies viewer cli bindings)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(folder MATCHES "render|studies|viewer|cli")
    understudy_program(test_${folder} ${sources})
  elseif(folder MATCHES "engine|playbook|games")
    add_executable(test_${folder} ${sources})
    target_link_libraries(test_${folder} PRIVATE understudy_games)
    set_target_properties(test_${folder} PROPERTIES LINK_LIBRARY_OVERRIDE "WHOLE_ARCHIVE,understudy_engine,understudy_games")
  else()
    add_executable(test_${folder} ${sources})
    target_link_libraries(test_${folder} PRIVATE $<TARGET_NAME_IF_EXISTS:understudy_${folder}>)
  endif()
  if(NOT folder MATCHES "core|recorder|learner|sdk")
    target_link_libraries(test_${folder} PRIVATE understudy_modules)
  endif()
  target_link_libraries(test_${folder} PRIVATE test_support Catch2::Catch2WithMain)
  understudy_precompile(test_${folder} test_support)
  catch_discover_tests(test_${folder} TEST_PREFIX "${folder}: " DISCOVERY_MODE PRE_TEST ADD_TAGS_AS_LABELS)
endforeach()

# Some tests write their own Parquet and HDF5 input.
foreach(target test_datasets test_cli)
  target_link_libraries(${target} PRIVATE
    Arrow::arrow_shared Parquet::parquet_shared HighFive::HighFive nlohmann_json::nlohmann_json)
endforeach()
target_sources(test_studies PRIVATE fuzz/readers.cpp)
# Only `./dev fuzz` builds it.
understudy_program(fuzzer fuzz/fuzzer.cpp fuzz/readers.cpp)
set_target_properties(fuzzer PROPERTIES EXCLUDE_FROM_ALL ON)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
target_link_libraries(test_sdk PRIVATE ${CMAKE_DL_LIBS})
target_link_libraries(test_neural PRIVATE understudy_sdk)
target_link_libraries(test_render PRIVATE ${cairo_library} GIF::GIF)
target_link_libraries(test_viewer PRIVATE understudy_viewer understudy::c)
add_library(failing_disk MODULE faults/failing_disk.c)
set_source_files_properties(cli/faults_test.cpp PROPERTIES COMPILE_DEFINITIONS FAILING_DISK="$<TARGET_FILE:failing_disk>")
add_executable(unruly_game faults/unruly_game.c)
target_link_libraries(unruly_game PRIVATE understudy::c)
add_dependencies(test_cli understudy understudy_command failing_disk fighter_trial fighter_server unruly_game)
add_dependencies(test_viewer understudy)

target_link_libraries(test_bindings PRIVATE understudy_sdk understudy::c ${CMAKE_DL_LIBS})
target_compile_definitions(test_bindings PRIVATE UNDERSTUDY_LIBRARY="$<TARGET_FILE:understudy_c>")
add_test(NAME "sdk: the C interface" COMMAND test_c)
add_test(NAME "examples: the fighter's clone finishes its combinations" COMMAND fighter_trial)
add_test(NAME "bindings: Python" COMMAND ${CMAKE_COMMAND} -E env PYTHONPATH=${PROJECT_BINARY_DIR}/python
  python -m pytest -q -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR}/bindings/python)
# tests/packages/run builds and runs this outside the checkout. Here it is only linted.
add_executable(packaged_game EXCLUDE_FROM_ALL packages/game/game.cpp)
target_link_libraries(packaged_game PRIVATE understudy::runtime)
# Likewise for tests/runtimes/run.
add_executable(chase EXCLUDE_FROM_ALL runtimes/chase.c)
target_link_libraries(chase PRIVATE understudy::c m)
