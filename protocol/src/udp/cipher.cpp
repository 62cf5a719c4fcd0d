#include "udp/cipher.hpp"

#include "link/reader.hpp"

namespace surefoot::detail {
namespace {

constexpr std::size_t id_offset = 1;
constexpr std::size_t id_bytes = 2;
constexpr std::size_t number_bytes = 3;
constexpr std::size_t header_bytes = id_offset + id_bytes + number_bytes;
static_assert(header_bytes + tag_bytes == seal_bytes);

/// Only a number's low bytes travel. The whole is the one nearest to what is expected.
std::uint64_t widen(std::uint64_t low, std::uint64_t expected) {
    constexpr std::uint64_t span = std::uint64_t{1} << (8 * number_bytes);
    const std::uint64_t lowest = std::max(expected, span / 2) - span / 2;
    return lowest + (low - lowest) % span;
}

} // namespace

ConnectionId connection_of(Bytes sealed) {
    Reader reader(sealed);
    reader.take(id_offset);
    return static_cast<ConnectionId>(reader.take_number(id_bytes));
}

Buffer Cipher::seal(DatagramKind kind, Bytes payload) {
    Buffer datagram;
    datagram.append_number(static_cast<std::uint8_t>(kind), 1)
        .append_number(static_cast<std::uint16_t>(id_), id_bytes)
        .append_number(next_number_, number_bytes);
    const Bytes header = datagram.bytes();
    encrypt(keys_.sending, next_number_++, header, payload,
            datagram.extend(payload.size() + tag_bytes));
    return datagram;
}

std::optional<Drop> Cipher::open(Bytes datagram, Opened& opened) {
    const std::optional<DatagramKind> kind = kind_of(datagram);
    if (!kind || !is_sealed(*kind)) {
        return Drop::malformed;
    }
    const Bytes header = datagram.first(header_bytes);
    const std::uint64_t number =
        widen(Reader(header.last(number_bytes)).take_number(number_bytes), window_.next());
    opened.payload.assign({});
    if (!decrypt(keys_.receiving, number, header, datagram.subspan(header_bytes),
                 opened.payload.extend(datagram.size() - seal_bytes))) {
        return Drop::forged;
    }
    opened.kind = *kind;
    opened.is_newest = number >= window_.next();
    return window_.admit(number) ? std::nullopt : std::optional(Drop::replayed);
}

} // namespace surefoot::detail
