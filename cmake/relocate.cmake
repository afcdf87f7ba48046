# Run on installing. The compiler writes its own folder into everything that it links, so each program is
# pointed at the libraries that travel with it instead.
set(prefix $ENV{DESTDIR}${CMAKE_INSTALL_PREFIX})
function(point pattern)
  file(GLOB files ${prefix}/${pattern})
  foreach(file IN LISTS files)
    execute_process(COMMAND ${patchelf} ${ARGN} ${file} COMMAND_ERROR_IS_FATAL ANY)
  endforeach()
endfunction()
point(bin/understudy --force-rpath --set-rpath $ORIGIN/../lib/understudy)
point(_native*.so --force-rpath --set-rpath $ORIGIN/lib/understudy)
point(lib/understudy/libunderstudy_*.so --force-rpath --set-rpath $ORIGIN)
point(lib/libunderstudy.so --remove-rpath)
