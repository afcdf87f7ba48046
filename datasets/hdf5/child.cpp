#include "datasets/hdf5/child.hpp"

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <system_error>

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/file.hpp"
#include "datasets/hdf5/file.hpp"
#include "datasets/refusal.hpp"

namespace understudy::hdf5 {
namespace {

/// The last byte of the child's answer.
enum Verdict : char { done = 'd', refused = 'r', failed = 'f' };

[[noreturn]] void serve(const std::function<std::string()>& work, rlim_t seconds, int pipe) {
  for (const int crash : {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL}) std::signal(crash, SIG_DFL);
  const rlimit no_core_dump{0, 0};
  const rlimit processor_time{seconds, seconds};
  setrlimit(RLIMIT_CORE, &no_core_dump);
  setrlimit(RLIMIT_CPU, &processor_time);
  std::string answer;
  try {
    answer = work() + static_cast<char>(done);
  } catch (const Refusal& refusal) {
    answer = refusal.what() + std::string(1, refused);
  } catch (const std::exception& failure) {
    answer = failure.what() + std::string(1, failed);
  }
  std::FILE* out = fdopen(pipe, "wb");
  const bool sent =
      out != nullptr && std::fwrite(answer.data(), answer.size(), 1, out) == 1 && std::fflush(out) == 0;
  _exit(sent ? 0 : 1);
}

std::string drain(int pipe) {
  std::string bytes;
  std::array<char, 1 << 16> block{};
  for (ssize_t count = 0; (count = read(pipe, block.data(), block.size())) != 0;) {
    if (count < 0 && errno != EINTR) break;
    if (count > 0) bytes.append(block.data(), count);
  }
  return bytes;
}

}  // namespace

Result<std::string> in_child(const std::function<std::string()>& work, std::uintmax_t processor_seconds) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot open a pipe");
  const pid_t child = fork();
  if (child == 0) {
    close(ends[0]);
    serve(work, processor_seconds, ends[1]);
  }
  const int fork_error = errno;
  close(ends[1]);
  std::string answer = drain(ends[0]);
  close(ends[0]);
  if (child < 0) throw std::system_error(fork_error, std::generic_category(), "cannot start a process");

  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  if (status != 0 || answer.empty())
    return Error{"the HDF5 library crashed, or ran out of time, memory or space"};
  const char verdict = answer.back();
  answer.pop_back();
  if (verdict == refused) throw Refusal(answer);
  if (verdict != done) return Error{answer};
  return answer;
}

void write_file(const std::filesystem::path& path, const std::function<void(Output&)>& store,
                const std::function<void(const std::filesystem::path&)>& check) {
  constexpr std::uintmax_t seconds_to_write = 24ULL * 3600;
  must(replace_file(path, [&](const std::filesystem::path& temporary) -> Status {
    const auto write = [&] {
      Output file(temporary);
      store(file);
      file.close();
      if (check) check(temporary);
      return std::string();
    };
    const Result<std::string> written = in_child(write, seconds_to_write);
    return written ? Status{} : Error{path.string() + ": cannot write: " + written.error().message};
  }));
}

}  // namespace understudy::hdf5
