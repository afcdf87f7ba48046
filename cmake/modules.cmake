# The optional parts. Each is built if its library is found, and without it only its own formats are refused.
find_package(HighFive QUIET)
if(HighFive_FOUND)
  understudy_module(datasets hdf5 understudy_datasets HighFive::HighFive nlohmann_json::nlohmann_json)
endif()

find_package(Parquet QUIET)
if(Parquet_FOUND)
  understudy_module(datasets arrow understudy_datasets Parquet::parquet_shared)
endif()

find_package(Protobuf CONFIG QUIET)
if(Protobuf_FOUND)
  add_library(unity_messages STATIC datasets/modules/unity/unity.proto)
  protobuf_generate(TARGET unity_messages APPEND_PATH PROTOC_OUT_DIR ${PROJECT_BINARY_DIR}/messages)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/messages)
  target_include_directories(unity_messages SYSTEM PUBLIC ${PROJECT_BINARY_DIR}/messages)
  target_link_libraries(unity_messages PUBLIC protobuf::libprotobuf)
  understudy_module(datasets unity understudy_datasets unity_messages)
endif()

find_package(Freetype QUIET)
find_library(cairo_library cairo)
if(Freetype_FOUND AND cairo_library)
  understudy_module(render cairo understudy_render ${cairo_library} Freetype::Freetype)
endif()

get_property(modules GLOBAL PROPERTY understudy_modules)
message(STATUS "Optional parts: ${modules}")
