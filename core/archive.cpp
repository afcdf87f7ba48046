#include "core/archive.hpp"

#include <array>

namespace understudy {
namespace {

constexpr std::size_t block_header_size = sizeof(std::uint64_t) + sizeof(std::uint32_t);

constexpr auto crc_table = [] {
  std::array<std::uint32_t, 256> table{};
  for (std::uint32_t byte = 0; byte < table.size(); ++byte) {
    table[byte] = byte;
    for (int bit = 0; bit < 8; ++bit) table[byte] = (table[byte] >> 1) ^ ((table[byte] & 1) * 0xedb88320);
  }
  return table;
}();

}  // namespace

std::uint32_t crc32(std::string_view bytes) {
  std::uint32_t crc = ~0U;
  for (const char byte : bytes) crc = crc_table[(crc ^ static_cast<unsigned char>(byte)) & 0xff] ^ (crc >> 8);
  return ~crc;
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
  Writer header;
  header(static_cast<std::uint64_t>(payload.size()), crc32(payload));
  bytes.append(header.bytes).append(payload);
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
