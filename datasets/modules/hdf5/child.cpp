// Runs the HDF5 library in a child process.
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <system_error>

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/refusal.hpp"
#include "core/file.hpp"
#include "datasets/modules/hdf5/file.hpp"

namespace understudy::hdf5 {
namespace {

/// Comes before each message. The child's last one says how it ended.
struct Heading {
  enum Kind : std::uint64_t { message, done, refused, failed };  // NOLINT(performance-enum-size): no padding

  Kind kind = failed;
  std::uint64_t length = 0;
};

[[noreturn]] void serve(const std::function<void(const Send&)>& work, rlim_t seconds, std::FILE* pipe) {
  for (const int crash : {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL}) std::signal(crash, SIG_DFL);
  const rlimit no_core_dump{0, 0};
  const rlimit processor_time{seconds, seconds};
  setrlimit(RLIMIT_CORE, &no_core_dump);
  setrlimit(RLIMIT_CPU, &processor_time);
  const auto send = [&](Heading::Kind kind, std::string_view bytes) {
    const Heading heading{kind, bytes.size()};
    if (std::fwrite(&heading, sizeof heading, 1, pipe) != 1 ||
        std::fwrite(bytes.data(), 1, bytes.size(), pipe) != bytes.size())
      _exit(1);
  };
  try {
    work([&](std::string_view message) { send(Heading::message, message); });
    send(Heading::done, "");
  } catch (const Refusal& refusal) {
    send(Heading::refused, refusal.what());
  } catch (const std::exception& failure) {
    send(Heading::failed, failure.what());
  }
  _exit(std::fflush(pipe) == 0 ? 0 : 1);
}

bool take(std::FILE* pipe, void* bytes, std::size_t count) {
  std::size_t taken = 0;
  do {
    std::clearerr(pipe);
    taken += std::fread(static_cast<char*>(bytes) + taken, 1, count - taken, pipe);
  } while (std::ferror(pipe) != 0 && errno == EINTR);
  return taken == count;
}

/// Ends the process too if its listener gives up early.
struct Child {
  pid_t id;

  ~Child() {
    if (id <= 0) return;
    kill(id, SIGKILL);
    while (waitpid(id, nullptr, 0) < 0 && errno == EINTR) {
    }
  }
};

}  // namespace

Status in_child(const std::function<void(const Send&)>& work, const Send& receive,
                std::uintmax_t processor_seconds) {
  std::array<int, 2> ends{};
  const bool opened = pipe2(ends.data(), O_CLOEXEC) == 0;
  StdioFile in(opened ? fdopen(ends[0], "rb") : nullptr);
  StdioFile out(opened ? fdopen(ends[1], "wb") : nullptr);
  const Child child{in && out ? fork() : -1};
  if (child.id < 0) throw std::system_error(errno, std::generic_category(), "cannot start a process");
  if (child.id == 0) {
    in.reset();
    serve(work, processor_seconds, out.get());
  }
  out.reset();

  std::string bytes;
  for (Heading heading; take(in.get(), &heading, sizeof heading);) {
    bytes.resize(heading.length);
    if (!take(in.get(), bytes.data(), bytes.size())) break;
    if (heading.kind == Heading::done) return {};
    if (heading.kind == Heading::refused) throw Refusal(bytes);
    if (heading.kind != Heading::message) return Error{bytes};
    receive(bytes);
  }
  return Error{"the HDF5 library crashed, or ran out of time, memory or space"};
}

void write_file(const std::filesystem::path& path, const std::function<void(Output&)>& store,
                const std::function<void(const std::filesystem::path&)>& check) {
  constexpr std::uintmax_t seconds_to_write = 24ULL * 3600;
  must(replace_file(path, [&](const std::filesystem::path& temporary) -> Status {
    const auto write = [&](const Send& /*send*/) {
      Output file(temporary);
      store(file);
      file.close();
      if (check) check(temporary);
    };
    const Status written = in_child(write, {}, seconds_to_write);
    return written ? Status{} : Error{path.string() + ": cannot write: " + written.error().message};
  }));
}

}  // namespace understudy::hdf5
