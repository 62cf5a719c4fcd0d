#pragma once

// Every file that a user writes is read through here, so all formats accept the same encodings.

#include <cstddef>
#include <string>

namespace surefoot::detail {

inline constexpr std::size_t mebibyte = std::size_t{1} << 20U;

/// A whole file. Throws `BadInput`, naming it, if it is missing, unreadable, a folder or too big.
std::string read_file_bytes(const std::string& path, std::size_t max_bytes);

/// Text as UTF-8 with `\n` line ends and no byte order mark, from UTF-8, UTF-16 or Latin-1 with any
/// line ends. Throws `BadInput`, naming `source`, if the bytes are not text.
std::string decode_text(std::string bytes, const std::string& source);

/// `decode_text` of `read_file_bytes`.
std::string read_text_file(const std::string& path, std::size_t max_bytes);

} // namespace surefoot::detail
