#include "link/simulated_stream.hpp"

#include <utility>

namespace surefoot::detail {

void SimulatedStream::queue(Bytes packet) {
    backlog_ += packet.size();
    do {
        const Bytes piece = packet.first(std::min(packet.size(), max_unreliable_bytes));
        packet = packet.subspan(piece.size());
        unacknowledged_[next_to_queue_++] = {{piece.begin(), piece.end()}, packet.empty()};
    } while (!packet.empty());
}

void SimulatedStream::acknowledge(std::uint64_t number, Time now) {
    if (const auto piece = unacknowledged_.extract(number)) {
        backlog_ -= piece.mapped().bytes.size();
        window_.acknowledged(piece.mapped().departure, now);
    }
}

void SimulatedStream::receive(std::uint64_t number, Bytes bytes, bool ends_packet) {
    if (number >= next_to_deliver_) {
        arrived_[number] = {{bytes.begin(), bytes.end()}, ends_packet};
    }
}

std::optional<std::vector<std::byte>> SimulatedStream::next_packet() {
    while (const auto node = arrived_.extract(next_to_deliver_)) {
        ++next_to_deliver_;
        const Piece& piece = node.mapped();
        partial_packet_.insert(partial_packet_.end(), piece.bytes.begin(), piece.bytes.end());
        if (piece.ends_packet) {
            return std::exchange(partial_packet_, {});
        }
    }
    return std::nullopt;
}

} // namespace surefoot::detail
