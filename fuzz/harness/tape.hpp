#pragma once

#include "link/reader.hpp"

#include <surefoot/server.hpp>

#include <functional>
#include <string>

namespace surefoot::fuzz {

/// A transport that plays what one peer sent from a fuzzer's bytes. Each entry is a kind, a size of
/// two bytes and a packet.
class Tape final : public Transport {
public:
    enum class Entry : std::uint8_t { unreliable, reliable, pause, count };

    explicit Tape(Bytes bytes) : reader_(bytes) {}

    /// Calls `update` with a rising time until the tape has ended, for at most a simulated minute.
    void play(const std::function<void(Time)>& update);

    void poll(Time now, Listener& listener) override;
    void send(PeerId peer, Delivery delivery, Bytes packet) override;
    void disconnect(PeerId peer, std::string_view reason) override;
    void flush() override {}
    [[nodiscard]] std::size_t backlog(PeerId /*peer*/) const override { return 0; }
    [[nodiscard]] Traffic traffic() const override { return {}; }

private:
    detail::Reader reader_;
    Time now_{};
    PeerId peer_{};
    bool is_connected_ = false;
};

/// A floor with a lift.
std::shared_ptr<const Level> small_level();

/// Room for a few players and spectators.
ServerOptions small_options();

/// What each side heard in a short real game that has every kind of packet.
struct Tapes {
    std::string server;
    std::string client;
};
Tapes tapes_of_a_game(bool as_spectator);

} // namespace surefoot::fuzz
