#include "security/primitives.hpp"

#include "link/buffer.hpp"

#include <sodium.h>

namespace surefoot::detail {
namespace {

constexpr int base64_variant = sodium_base64_VARIANT_URLSAFE_NO_PADDING;

void start_sodium() {
    static const bool started = sodium_init() >= 0;
    if (!started) {
        throw Error("libsodium could not start");
    }
}

const unsigned char* in(Bytes bytes) {
    return reinterpret_cast<const unsigned char*>(bytes.data());
}

unsigned char* out(std::span<std::byte> bytes) {
    return reinterpret_cast<unsigned char*>(bytes.data());
}

void hash(const Secret& key, std::string_view purpose, std::initializer_list<Bytes> parts,
          std::span<std::byte> digest) {
    start_sodium();
    crypto_generichash_state state;
    crypto_generichash_init(&state, in(key.bytes), key.bytes.size(), digest.size());
    const auto absorb = [&state](Bytes part) {
        Buffer length;
        length.append_number(part.size(), 2);
        crypto_generichash_update(&state, in(length.bytes()), length.size());
        crypto_generichash_update(&state, in(part), part.size());
    };
    absorb(bytes_of(purpose));
    std::ranges::for_each(parts, absorb);
    crypto_generichash_final(&state, out(digest), digest.size());
    sodium_memzero(&state, sizeof state);
}

Buffer nonce_of(std::uint64_t number) {
    Buffer nonce;
    nonce.append_number(number, crypto_aead_chacha20poly1305_IETF_NPUBBYTES);
    return nonce;
}

} // namespace

Secret::~Secret() { sodium_memzero(bytes.data(), bytes.size()); }

void fill_randomly(std::span<std::byte> bytes) {
    start_sodium();
    randombytes_buf(bytes.data(), bytes.size());
}

Secret random_secret() {
    Secret secret;
    fill_randomly(secret.bytes);
    return secret;
}

Secret derive_secret(const Secret& key, std::string_view purpose,
                     std::initializer_list<Bytes> parts) {
    Secret secret;
    hash(key, purpose, parts, secret.bytes);
    return secret;
}

Tag make_tag(const Secret& key, std::string_view purpose, std::initializer_list<Bytes> parts) {
    Tag tag{};
    hash(key, purpose, parts, tag);
    return tag;
}

bool tags_match(const Tag& a, const Tag& b) { return crypto_verify_16(in(a), in(b)) == 0; }

void encrypt(const Secret& key, std::uint64_t number, Bytes header, Bytes plain,
             std::span<std::byte> sealed) {
    crypto_aead_chacha20poly1305_ietf_encrypt(out(sealed), nullptr, in(plain), plain.size(),
                                              in(header), header.size(), nullptr,
                                              in(nonce_of(number).bytes()), in(key.bytes));
}

bool decrypt(const Secret& key, std::uint64_t number, Bytes header, Bytes sealed,
             std::span<std::byte> plain) {
    return crypto_aead_chacha20poly1305_ietf_decrypt(
               out(plain), nullptr, nullptr, in(sealed), sealed.size(), in(header), header.size(),
               in(nonce_of(number).bytes()), in(key.bytes)) == 0;
}

KeyExchange::KeyExchange() {
    start_sodium();
    crypto_kx_keypair(out(public_key_), out(private_key_.bytes));
}

template <class Agree>
std::optional<SessionKeys> KeyExchange::agree_with(Agree agree, const PublicKey& other,
                                                   const Secret& token_secret) const {
    SessionKeys keys;
    if (agree(out(keys.receiving.bytes), out(keys.sending.bytes), in(public_key_),
              in(private_key_.bytes), in(other)) != 0) {
        return std::nullopt;
    }
    return SessionKeys{derive_secret(token_secret, "session", {keys.sending.bytes}),
                       derive_secret(token_secret, "session", {keys.receiving.bytes})};
}

std::optional<SessionKeys> KeyExchange::as_client(const PublicKey& server,
                                                  const Secret& token_secret) const {
    return agree_with(crypto_kx_client_session_keys, server, token_secret);
}

std::optional<SessionKeys> KeyExchange::as_server(const PublicKey& client,
                                                  const Secret& token_secret) const {
    return agree_with(crypto_kx_server_session_keys, client, token_secret);
}

std::string to_base64(Bytes bytes) {
    std::string text(sodium_base64_encoded_len(bytes.size(), base64_variant), '\0');
    sodium_bin2base64(text.data(), text.size(), in(bytes), bytes.size(), base64_variant);
    text.pop_back();
    return text;
}

std::optional<std::size_t> from_base64(std::string_view text, std::span<std::byte> bytes) {
    // Version 1.0.18 takes bytes above 127 for digits where `char` is signed.
    const bool is_ascii =
        std::ranges::all_of(text, [](unsigned char letter) { return letter < 128; });
    std::size_t length = 0;
    if (!is_ascii || sodium_base642bin(out(bytes), bytes.size(), text.data(), text.size(), nullptr,
                                       &length, nullptr, base64_variant) != 0) {
        return std::nullopt;
    }
    return length;
}

} // namespace surefoot::detail
