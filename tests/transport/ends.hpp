#pragma once

// The two ends of a transport, with a record of what each has heard.

#include "harness/catch.hpp"
#include "link/conduct.hpp"

#include <surefoot/link.hpp>

#include <string>
#include <vector>

namespace surefoot::testing {

using namespace std::chrono_literals;
using detail::bytes_of;
using detail::server_peer;

struct Heard final : Transport::Listener {
    std::vector<PeerId> peers;
    std::vector<std::string> identities;
    std::vector<std::string> unreliable;
    std::vector<std::string> reliable;
    std::vector<std::string> reasons;

    void connected(PeerId peer, std::string_view identity) override {
        peers.push_back(peer);
        identities.emplace_back(identity);
    }
    void received(PeerId /*peer*/, Delivery delivery, Bytes packet) override {
        (delivery == Delivery::reliable ? reliable : unreliable)
            .emplace_back(detail::text_of(packet));
    }
    void disconnected(PeerId /*peer*/, std::string_view reason) override {
        reasons.emplace_back(reason);
    }
};

/// Messages that differ from each other, of sizes from nothing to the largest.
inline std::vector<std::string> assorted_messages() {
    std::vector<std::string> messages;
    for (const std::size_t size : {0, 1, 1148, 1149, 1150, 1151, 2298, 5000, 32768, 7, 20000, 0}) {
        std::string& message = messages.emplace_back();
        while (message.size() < size) {
            message += static_cast<char>(message.size() * 7 + message.size() / 256 + size);
        }
    }
    return messages;
}

inline constexpr Link awful_link{
    .rtt_ms = 300, .jitter_ms = 40, .loss_percent = 30, .burst = 3, .duplicate_percent = 5};

} // namespace surefoot::testing
