#include <cstdlib>
#include <exception>

#ifdef __GLIBCXX__
// GCC's own handler names the exception on standard error, and its demangler would take 50 KB of the library.
void __gnu_cxx::__verbose_terminate_handler() {
  std::abort();
}
#endif
