#include "os/batch.hpp"

#include <utility>

namespace surefoot::os {

bool Batch::note_arrivals(Socket& /*socket*/) { return false; }

bool Batch::receive(Socket& socket) {
    using Status = Socket::Received::Status;
    for (count_ = 0; count_ < capacity; ++count_) {
        Datagram& slot = slots_[count_];
        const Socket::Received received = socket.receive(slot.room);
        if (received.status != Status::datagram) {
            return received.status == Status::nothing || count_ > 0;
        }
        slot.address = received.from;
        slot.size = received.bytes.size();
    }
    return true;
}

std::size_t Batch::send(Socket& socket) {
    std::size_t refused = 0;
    for (const Datagram& slot : std::span(slots_).first(std::exchange(count_, 0))) {
        refused += socket.send(slot.address, slot.bytes()) ? 0 : 1;
    }
    return refused;
}

} // namespace surefoot::os
