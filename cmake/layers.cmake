# understudy_layer(NAME USES layer... [LINKS library...]) makes the folder NAME a library.
function(understudy_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "USES;LINKS")
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${name}/*.cpp)
  list(FILTER files EXCLUDE REGEX "/(sdk/c|modules/[^/]*)/[^/]*$")  # Libraries of their own.
  if(EMSCRIPTEN)
    list(FILTER files EXCLUDE REGEX "/viewer/(view|shell/desktop_window).cpp$")
  endif()
  set(target understudy_${name})
  add_library(${target} STATIC ${files})
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  list(TRANSFORM layer_USES PREPEND understudy_)
  target_link_libraries(${target} PRIVATE ${layer_LINKS} PUBLIC ${layer_USES})
endfunction()

# Whatever loads a module links this, to have the modules built and to find them.
add_library(understudy_modules INTERFACE)
target_link_libraries(understudy_modules INTERFACE ${CMAKE_DL_LIBS})
if(NOT EMSCRIPTEN)
  target_link_options(understudy_modules INTERFACE LINKER:--disable-new-dtags,-rpath,${PROJECT_BINARY_DIR}/lib)
endif()

# understudy_module(LAYER NAME library...) makes LAYER/modules/NAME a library that core/module.hpp loads on first use.
function(understudy_module layer name)
  file(GLOB files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${layer}/modules/${name}/*.cpp)
  add_library(understudy_${name} MODULE ${files})
  target_include_directories(understudy_${name} PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(understudy_${name} PRIVATE ${ARGN})
  target_link_options(understudy_${name} PRIVATE LINKER:--exclude-libs,ALL,--gc-sections)
  add_dependencies(understudy_modules understudy_${name})
  set_property(GLOBAL APPEND PROPERTY understudy_modules understudy_${name})
endfunction()
