# Compiles the viewer's libraries for a browser, under the names by which cmake/tools.cmake links them. Their own
# builds would spend minutes on probing a platform that is known.
set(sources ${PROJECT_BINARY_DIR}/sources)
set(made ${PROJECT_BINARY_DIR}/library_headers)
execute_process(COMMAND ${CMAKE_CURRENT_LIST_DIR}/fetch ${sources} COMMAND_ERROR_IS_FATAL ANY)
file(MAKE_DIRECTORY ${made})

# understudy_library(NAME FOLDER FILES glob... [EXCEPT regex] [HEADERS folder...] [DEFINES definition...] [USES library...])
function(understudy_library name folder)
  cmake_parse_arguments(PARSE_ARGV 2 library "" EXCEPT "FILES;HEADERS;DEFINES;USES")
  list(TRANSFORM library_FILES PREPEND ${sources}/${folder}/)
  list(TRANSFORM library_HEADERS PREPEND ${sources}/${folder}/)
  file(GLOB files ${library_FILES})
  if(library_EXCEPT)
    list(FILTER files EXCLUDE REGEX "/[^/]*(${library_EXCEPT})[^/]*$")
  endif()
  add_library(${name} STATIC ${files})
  target_include_directories(${name} SYSTEM PUBLIC ${sources}/${folder} ${library_HEADERS} ${made})
  target_compile_definitions(${name} PRIVATE ${library_DEFINES})
  target_compile_options(${name} PRIVATE -w -Os)
  target_link_libraries(${name} PUBLIC ${library_USES})
endfunction()

# The environment's other headers are for Linux, so each of these is linked into a folder that has none of them.
foreach(library glm:glm::glm nlohmann:nlohmann_json::nlohmann_json toml++:tomlplusplus::tomlplusplus
    fast_float:FastFloat::fast_float)
  string(REGEX MATCH "^([^:]*):(.*)" library ${library})
  file(CREATE_LINK $ENV{CONDA_PREFIX}/include/${CMAKE_MATCH_1} ${made}/${CMAKE_MATCH_1} SYMBOLIC)
  add_library(${CMAKE_MATCH_2} INTERFACE IMPORTED)
endforeach()
include_directories(SYSTEM ${made})

understudy_library(zlib zlib FILES *.c DEFINES Z_HAVE_UNISTD_H)
understudy_library(utf8proc utf8proc FILES utf8proc.c)
understudy_library(pugixml pugixml FILES src/*.cpp HEADERS src)
understudy_library(gif giflib FILES egif_lib.c gifalloc.c gif_err.c gif_hash.c quantize.c openbsd-reallocarray.c)
understudy_library(imgui imgui FILES imgui*.cpp backends/imgui_impl_opengl3.cpp misc/cpp/*.cpp EXCEPT demo
  HEADERS backends misc/cpp DEFINES IMGUI_IMPL_OPENGL_ES3 IMGUI_DISABLE_DEMO_WINDOWS)
target_compile_definitions(imgui PUBLIC IMGUI_ENABLE_TEST_ENGINE)
target_compile_options(imgui PRIVATE -O2)
# This ImGui is one version too old to wrap the lines of a note as it is typed.
set_source_files_properties(viewer/playbook/play_panel.cpp viewer/playbook/practice_page.cpp
  PROPERTIES COMPILE_DEFINITIONS ImGuiInputTextFlags_WordWrap=0)
understudy_library(openh264 openh264/codec FILES common/src/*.cpp encoder/*/src/*.cpp processing/src/*/*.cpp EXCEPT DllEntry
  HEADERS api api/wels common/inc encoder/core/inc encoder/plus/inc processing/interface processing/src/common)

configure_file(${sources}/libpng1.6/scripts/pnglibconf.h.prebuilt ${made}/pnglibconf.h COPYONLY)
understudy_library(png libpng1.6 FILES png*.c EXCEPT test USES zlib)

file(CONFIGURE OUTPUT ${made}/freetype_modules.h CONTENT [[
FT_USE_MODULE(FT_Driver_ClassRec, tt_driver_class)
FT_USE_MODULE(FT_Module_Class, psnames_module_class)
FT_USE_MODULE(FT_Module_Class, sfnt_module_class)
FT_USE_MODULE(FT_Renderer_Class, ft_smooth_renderer_class)
]])
set(base system init debug base bbox bitmap glyph fstype mm synth)
list(TRANSFORM base REPLACE .+ src/base/ft\\0.c)
understudy_library(freetype freetype HEADERS include USES zlib
  FILES ${base} src/truetype/truetype.c src/psnames/psnames.c src/sfnt/sfnt.c src/smooth/smooth.c src/gzip/ftgzip.c
  DEFINES FT2_BUILD_LIBRARY FT_CONFIG_OPTION_SYSTEM_ZLIB "FT_CONFIG_MODULES_H=<freetype_modules.h>")

block(SCOPE_FOR VARIABLES)
  set(PIXMAN_VERSION_MAJOR 0)
  set(PIXMAN_VERSION_MINOR 44)
  set(PIXMAN_VERSION_MICRO 0)
  configure_file(${sources}/pixman/pixman/pixman-version.h.in ${made}/pixman-version.h @ONLY)
endblock()
understudy_library(pixman pixman/pixman FILES *.c EXCEPT "mmx|sse|vmx|arm-|mips-|rvv|region\\.c"
  DEFINES PACKAGE=pixman HAVE_PTHREADS TLS=__thread)

set(features IMAGE_SURFACE RECORDING_SURFACE OBSERVER_SURFACE PDF_SURFACE SVG_SURFACE MIME_SURFACE PNG_FUNCTIONS FT_FONT USER_FONT)
list(TRANSFORM features REPLACE .+ "#define CAIRO_HAS_\\0 1\n")
string(JOIN "" features ${features})
file(CONFIGURE OUTPUT ${made}/cairo-features.h CONTENT "#define CAIRO_FEATURES_H\n${features}")
file(CONFIGURE OUTPUT ${sources}/cairo/src/config.h CONTENT "")
file(CREATE_LINK ${sources}/cairo/src ${made}/cairo SYMBOLIC)
understudy_library(cairo cairo/src FILES cairo*.c EXCEPT "xlib|xcb|quartz|script|ps-surface|tee|image-mask|glyph-render|mempool"
  USES pixman freetype png
  DEFINES _GNU_SOURCE HAVE_STDINT_H HAVE_UINT64_T HAVE_UNISTD_H HAVE_C11_ATOMIC_PRIMITIVES HAVE_CTIME_R HAVE_GMTIME_R
    HAVE_LOCALTIME_R HAVE_STRNDUP HAVE_CLOCK_GETTIME CAIRO_HAS_PTHREAD CAIRO_HAS_REAL_PTHREAD SIZEOF_VOID_P=4 SIZEOF_INT=4
    SIZEOF_LONG=4)

block(SCOPE_FOR VARIABLES)
  set(LIBZIP_TYPES_INCLUDE "#include <inttypes.h>")
  foreach(type int8 uint8 int16 uint16 int32 uint32 int64 uint64)
    string(TOUPPER ${type} name)
    set(ZIP_${name}_T ${type}_t)
  endforeach()
  configure_file(${sources}/libzip/zipconf.h.in ${made}/zipconf.h)
endblock()
file(CONFIGURE OUTPUT ${sources}/libzip/lib/config.h CONTENT "#include <zipconf.h>\n")
execute_process(COMMAND ${CMAKE_COMMAND} -DPROJECT_SOURCE_DIR=${sources}/libzip -DCMAKE_CURRENT_BINARY_DIR=.
  -P ${sources}/libzip/cmake/GenerateZipErrorStrings.cmake WORKING_DIRECTORY ${sources}/libzip/lib COMMAND_ERROR_IS_FATAL ANY)
understudy_library(zip libzip/lib FILES *.c EXCEPT "bzip2|xz|zstd|crypto_|win32|uwp|winzip" USES zlib
  DEFINES HAVE_UNISTD_H HAVE_STDBOOL_H HAVE_STRINGS_H HAVE_STRDUP HAVE_STRCASECMP HAVE_SNPRINTF HAVE_FSEEKO HAVE_FTELLO
    HAVE_LOCALTIME_R SIZEOF_OFF_T=8 SIZEOF_SIZE_T=4)

add_library(ZLIB::ZLIB ALIAS zlib)
add_library(GIF::GIF ALIAS gif)
add_library(pugixml::pugixml ALIAS pugixml)
add_library(glfw INTERFACE)  # Emscripten has its header, which describes a gamepad.
foreach(library utf8proc imgui GL zip)
  set(${library}_library ${library})
endforeach()

