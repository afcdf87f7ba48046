# Emscripten with threads, for the viewer in a browser.
include(${CMAKE_CURRENT_LIST_DIR}/../ports/web.cmake)
set(CMAKE_C_FLAGS_INIT "-pthread -msimd128 -sSUPPORT_LONGJMP=wasm")
string(APPEND CMAKE_CXX_FLAGS_INIT " -pthread")
# The libraries that are only headers, and the font, are those of the environment.
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE BOTH)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE BOTH)
set(CMAKE_PREFIX_PATH $ENV{CONDA_PREFIX})
