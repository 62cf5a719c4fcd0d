#pragma once

#include <surefoot/error.hpp>

#include <array>
#include <chrono>
#include <cstddef>
#include <string>
#include <string_view>

namespace surefoot {

/// The secret that a server shares with the backend that lets players in.
struct ServerKey {
    std::array<std::byte, 32> bytes{};
};

/// A new random key.
[[nodiscard]] ServerKey generate_key();

/// The key as one line of text, which is what a key file holds. Keep it secret.
[[nodiscard]] std::string key_to_text(const ServerKey& key);

/// The reverse of `key_to_text`, for a key that comes from a secret store. A byte order mark and
/// white space around it do no harm. Throws `BadInput`, which never quotes the text.
[[nodiscard]] ServerKey key_from_text(std::string_view text);

/// Reads a key file. Throws `BadInput`.
[[nodiscard]] ServerKey load_key(const std::string& path);

/// One line of text that lets `name` join, once, until `expires`. Give it to that player alone.
/// Throws `BadInput` unless the name is 1 to 64 bytes of printable UTF-8.
[[nodiscard]] std::string make_token(const ServerKey& key, std::string_view name,
                                     std::chrono::system_clock::time_point expires);

/// Reads a file that holds a token, and checks its form. Throws `BadInput`.
[[nodiscard]] std::string load_token(const std::string& path);

} // namespace surefoot
