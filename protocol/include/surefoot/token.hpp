#pragma once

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

/// Reads a key file. Throws `BadInput`.
[[nodiscard]] ServerKey load_key(const std::string& path);

/// One line of text that lets `name` join, once, until `expires`. Give it to that player alone.
[[nodiscard]] std::string make_token(const ServerKey& key, std::string_view name,
                                     std::chrono::system_clock::time_point expires);

} // namespace surefoot
