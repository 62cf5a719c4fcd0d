#pragma once

// What we use of libsodium, in our own types.

#include <surefoot/transport.hpp>

#include <array>
#include <initializer_list>
#include <optional>

namespace surefoot::detail {

using PublicKey = std::array<std::byte, 32>;
inline constexpr std::size_t tag_bytes = 16;
using Tag = std::array<std::byte, tag_bytes>;

/// A key that is wiped when it goes.
struct Secret {
    std::array<std::byte, 32> bytes{};

    ~Secret();
};

void fill_randomly(std::span<std::byte> bytes);
Secret random_secret();

/// Keyed BLAKE2b over the parts. The purpose keeps one key's uses apart.
Secret derive_secret(const Secret& key, std::string_view purpose,
                     std::initializer_list<Bytes> parts);
Tag make_tag(const Secret& key, std::string_view purpose, std::initializer_list<Bytes> parts);
/// Compares in constant time.
bool tags_match(const Tag& a, const Tag& b);

/// ChaCha20-Poly1305. A key must never see one `number` twice. `sealed` is a tag longer than
/// `plain`.
void encrypt(const Secret& key, std::uint64_t number, Bytes header, Bytes plain,
             std::span<std::byte> sealed);
[[nodiscard]] bool decrypt(const Secret& key, std::uint64_t number, Bytes header, Bytes sealed,
                           std::span<std::byte> plain);

struct SessionKeys {
    Secret sending;
    Secret receiving;
};

/// One end of an X25519 exchange, made for one connection.
class KeyExchange {
public:
    KeyExchange();

    [[nodiscard]] const PublicKey& public_key() const { return public_key_; }
    /// Both ends get the same keys only if they also share `token_secret`, which is all zeros on
    /// an open server. Gives nothing for a degenerate public key.
    [[nodiscard]] std::optional<SessionKeys> as_client(const PublicKey& server,
                                                       const Secret& token_secret) const;
    [[nodiscard]] std::optional<SessionKeys> as_server(const PublicKey& client,
                                                       const Secret& token_secret) const;

private:
    template <class Agree>
    std::optional<SessionKeys> agree_with(Agree agree, const PublicKey& other,
                                          const Secret& token_secret) const;

    PublicKey public_key_{};
    Secret private_key_;
};

/// Base64 for URLs, without padding.
std::string to_base64(Bytes bytes);
/// The number of bytes written, or nothing if the text is malformed or too long.
std::optional<std::size_t> from_base64(std::string_view text, std::span<std::byte> bytes);

} // namespace surefoot::detail
