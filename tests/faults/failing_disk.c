// Preloaded into a command, this makes its disk fail. FAIL_UNDER is a folder, and FAIL_AT counts the writes,
// syncs and renames in it, across child processes too. With FAIL_FULL, every later one fails as well. Each
// failure is told on standard error.
#define _GNU_SOURCE  // NOLINT(bugprone-reserved-identifier)
#include <dlfcn.h>
#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&(name)))dlsym(RTLD_NEXT, #name))

static atomic_long* calls;

__attribute__((constructor)) static void share_the_count(void) {
  calls = mmap(NULL, sizeof *calls, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
}

static int fails(const char* call) {
  const long number = ++*calls;
  const long at = strtol(getenv("FAIL_AT"), NULL, 10);
  const int full = getenv("FAIL_FULL") != NULL;
  if (number != at && !(full && number > at)) return 0;
  dprintf(STDERR_FILENO, "[failed %s]\n", call);
  errno = full ? ENOSPC : EIO;
  return 1;
}

static int fails_on(int file, const char* call) {
  char link[64];
  char path[4096] = {0};
  snprintf(link, sizeof link, "/proc/self/fd/%d", file);
  const char* folder = getenv("FAIL_UNDER");
  return file > STDERR_FILENO && readlink(link, path, sizeof path - 1) > 0 &&
         strncmp(path, folder, strlen(folder)) == 0 && fails(call);
}

/// Half of it gets through first, as on a real disk.
size_t fwrite(const void* bytes, size_t size, size_t count, FILE* file) {
  return REAL(fwrite)(bytes, size, fails_on(fileno(file), "fwrite") ? count / 2 : count, file);
}
ssize_t write(int file, const void* bytes, size_t count) {
  return fails_on(file, "write") ? -1 : REAL(write)(file, bytes, count);
}
ssize_t pwrite(int file, const void* bytes, size_t count, off_t offset) {
  return fails_on(file, "pwrite") ? -1 : REAL(pwrite)(file, bytes, count, offset);
}
ssize_t pwrite64(int file, const void* bytes, size_t count, off64_t offset) {
  return pwrite(file, bytes, count, offset);
}
int fflush(FILE* file) {
  return file != NULL && fails_on(fileno(file), "fflush") ? EOF : REAL(fflush)(file);
}
int fsync(int file) {
  return fails_on(file, "fsync") ? -1 : REAL(fsync)(file);
}
int rename(const char* from, const char* to) {
  return fails("rename") ? -1 : REAL(rename)(from, to);
}
