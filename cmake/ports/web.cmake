execute_process(COMMAND em-config EMSCRIPTEN_ROOT OUTPUT_VARIABLE emscripten OUTPUT_STRIP_TRAILING_WHITESPACE
  COMMAND_ERROR_IS_FATAL ANY)
include(${emscripten}/cmake/Modules/Platform/Emscripten.cmake)
# Its C++ library counts std::jthread as experimental.
set(CMAKE_CXX_FLAGS_INIT "-fwasm-exceptions -msimd128 -fexperimental-library")
