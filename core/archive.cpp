#include "core/archive.hpp"

#include <array>

namespace understudy {
namespace {

constexpr std::size_t block_header_size = sizeof(std::uint64_t) + sizeof(std::uint32_t);

/// What a byte adds to the checksum when 0 to 15 others follow it, so that 16 can be taken at once.
constexpr auto crc_tables = [] {
  std::array<std::array<std::uint32_t, 256>, 16> tables{};
  for (std::uint32_t byte = 0; byte < 256; ++byte) {
    std::uint32_t crc = byte;
    for (auto& table : tables) {
      for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1) ^ ((crc & 1) * 0xedb88320);
      table[byte] = crc;
    }
  }
  return tables;
}();

std::string header_of(std::string_view payload) {
  return serialised(static_cast<std::uint64_t>(payload.size()), crc32(payload));
}

}  // namespace

std::uint32_t crc32(std::string_view bytes) {
  constexpr std::size_t step = crc_tables.size();
  std::uint32_t crc = ~0U;
  for (; bytes.size() >= step; bytes.remove_prefix(step)) {
    std::uint32_t next = 0;
#pragma GCC unroll 16
    for (std::size_t at = step; at-- > 0;) {
      const std::uint32_t carried = at < sizeof crc ? crc >> (8 * at) : 0;
      next ^= crc_tables[step - 1 - at][(carried ^ static_cast<unsigned char>(bytes[at])) & 0xff];
    }
    crc = next;
  }
  for (const char byte : bytes)
    crc = crc_tables[0][(crc ^ static_cast<unsigned char>(byte)) & 0xff] ^ (crc >> 8);
  return ~crc;
}

std::string Writer::file(std::string_view signature, const std::function<void(Writer&)>& write) {
  Writer measuring;
  measuring.measured_ = signature.size();
  write(measuring);
  Writer writer;
  writer.bytes.reserve(*measuring.measured_);
  writer.bytes = signature;
  write(writer);
  return std::move(writer.bytes);
}

void Writer::append(const void* data, std::size_t size) {
  if (measured_) {
    *measured_ += size;
  } else {
    bytes.append(static_cast<const char*>(data), size);
  }
}

std::size_t Writer::open_block() {
  const std::size_t start = bytes.size();
  append(std::array<char, block_header_size>{}.data(), block_header_size);
  return start;
}

void Writer::close_block(std::size_t start) {
  if (!measured_)
    bytes.replace(start, block_header_size,
                  header_of(std::string_view(bytes).substr(start + block_header_size)));
}

/// Added to the kind of an actuator that is followed by the position that it moves.
constexpr std::uint8_t moving_kind = 128;

void fields(Writer& io, Actuator& a) {
  const auto kind = static_cast<std::uint8_t>(static_cast<int>(a.kind) + (a.moves.empty() ? 0 : moving_kind));
  io(a.name, kind, a.size, a.categories, a.numeric_categories, a.list, a.available_when, a.tolerance, a.rest);
  if (!a.moves.empty()) io(a.moves);
}

void fields(Reader& io, Actuator& a) {
  std::uint8_t kind = 0;
  io(a.name, kind, a.size, a.categories, a.numeric_categories, a.list, a.available_when, a.tolerance, a.rest);
  a.kind = static_cast<Kind>(kind % moving_kind);
  if (kind >= moving_kind) io(a.moves);
}

void fields(Writer& io, Schema& schema) {
  io(schema.spec());
}

void fields(Reader& io, Schema& schema) {
  SchemaSpec spec;
  io(spec);
  Result<Schema> made = Schema::make(std::move(spec));
  if (!made) return io.fail();
  schema = *made;
}

void append_block(std::string& bytes, std::string_view payload) {
  bytes.append(header_of(payload)).append(payload);
}

std::optional<std::string_view> take_block(std::string_view& bytes) {
  std::uint64_t length = 0;
  std::uint32_t checksum = 0;
  Reader header(bytes);
  header(length, checksum);
  // A crash can leave a run of zeros, which would otherwise pass as empty blocks.
  if (!header.ok() || length == 0 || length > bytes.size() - block_header_size) return std::nullopt;
  const std::string_view payload = bytes.substr(block_header_size, length);
  if (crc32(payload) != checksum) return std::nullopt;
  bytes.remove_prefix(block_header_size + length);
  return payload;
}

}  // namespace understudy
