#include "sdk/wire.hpp"

#include <array>
#include <cerrno>
#include <span>
#include <utility>

#ifdef __linux__
#include <sys/socket.h>
#include <unistd.h>
#endif

namespace understudy::wire {
namespace {

constexpr std::string_view signature = "UNDERWIR";
constexpr std::uint32_t longest_message = 64 << 20;
constexpr std::size_t block_size = 16 << 10;

// The command runs only on Linux. Elsewhere, no game is ever given a socket.
#ifdef __linux__
std::ptrdiff_t write_some(int socket, std::string_view bytes) {
  return send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL);
}

std::ptrdiff_t read_some(int socket, std::span<char> bytes) {
  return recv(socket, bytes.data(), bytes.size(), 0);
}
#else
std::ptrdiff_t write_some(int /*socket*/, std::string_view /*bytes*/) {
  return 0;
}

std::ptrdiff_t read_some(int /*socket*/, std::span<char> /*bytes*/) {
  return 0;
}

void close(int /*socket*/) {}
#endif

/// Given what a call on the socket returned.
Result<std::size_t> moved(std::ptrdiff_t count) {
  if (count > 0) return static_cast<std::size_t>(count);
  if (count < 0 && errno == EINTR) return 0;
  if (count < 0 && errno == EAGAIN) return Error{"it fell silent", ErrorCode::system};
  return Error{"the command that was driving this game has ended", ErrorCode::file};
}

}  // namespace

Link::Link(int socket) : socket_(socket), unsent_(std::string(signature) + serialised(version)) {}

Link::~Link() {
  close(socket_);
}

Error Link::nonsense() {
  return {"it sent something that is not a message of Understudy's", ErrorCode::damaged};
}

Status Link::post(std::string_view message) {
  unsent_.append(serialised(static_cast<std::uint32_t>(message.size()))).append(message);
  return unsent_.size() < block_size ? Status{} : flush();
}

Status Link::flush() {
  while (!unsent_.empty()) {
    const Result<std::size_t> count = moved(write_some(socket_, unsent_));
    unsent_.erase(0, count ? *count : unsent_.size());
    if (!count) return count.error();
  }
  return {};
}

Status Link::fill(std::size_t size) {
  if (unread_.size() - read_ >= size) return {};
  unread_.erase(0, std::exchange(read_, 0));
  std::array<char, block_size> block;
  while (unread_.size() < size) {
    const Result<std::size_t> count = moved(read_some(socket_, block));
    if (!count) return count.error();
    unread_.append(block.data(), *count);
  }
  return {};
}

Result<std::string_view> Link::next() {
  // What the other end said before it closed is still worth reading.
  if (Status sent = flush(); !sent && sent.error().code != ErrorCode::file) return sent.error();
  const auto take = [&](std::size_t size) {
    return std::string_view(unread_).substr((read_ += size) - size, size);
  };
  std::uint32_t number = 0;
  if (!std::exchange(greeted_, true)) {
    if (Status filled = fill(signature.size() + sizeof number); !filled) return filled.error();
    if (take(signature.size()) != signature) return nonsense();
    Reader(take(sizeof number))(number);
    if (number != version)
      return Error{"the game and the command are of different versions of Understudy", ErrorCode::too_new};
  }
  if (Status filled = fill(sizeof number); !filled) return filled.error();
  Reader(take(sizeof number))(number);
  if (number > longest_message) return nonsense();
  if (Status filled = fill(number); !filled) return filled.error();
  return take(number);
}

}  // namespace understudy::wire
