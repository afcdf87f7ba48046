# understudy_layer(NAME USES layer... [LINKS library...]) makes the folder NAME a library.
function(understudy_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "USES;LINKS")
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${name}/*.cpp)
  list(FILTER files EXCLUDE REGEX "/(sdk/c|neural/torch|modules/[^/]*)/[^/]*$")  # Libraries of their own.
  set(target understudy_${name})
  add_library(${target} STATIC ${files})
  understudy_compile_by_folder(${target})
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  list(TRANSFORM layer_USES PREPEND understudy_)
  target_link_libraries(${target} PRIVATE ${layer_LINKS} PUBLIC ${layer_USES})
endfunction()
