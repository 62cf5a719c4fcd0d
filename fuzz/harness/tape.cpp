#include "harness/tape.hpp"

#include "../../tests/harness/forwarding_transport.hpp"
#include "harness/game.hpp"
#include "harness/target.hpp"

#include <surefoot/client.hpp>
#include <surefoot/link.hpp>
#include <surefoot/server.hpp>
#include <surefoot/wanderer.hpp>

namespace surefoot::fuzz {
namespace {

using namespace std::chrono_literals;

constexpr Time frame = 16ms;

/// Passes everything on, and writes what arrives on a tape.
class Tap final : public test::ForwardingTransport {
public:
    Tap(Transport& inner, std::string& tape) : ForwardingTransport(inner), tape_(tape) {}

    void poll(Time now, Transport::Listener& listener) override {
        ForwardingTransport::poll(now, listener);
        write(Tape::Entry::pause, {});
    }

private:
    void received(PeerId peer, Delivery delivery, Bytes packet) override {
        write(delivery == Delivery::reliable ? Tape::Entry::reliable : Tape::Entry::unreliable,
              packet);
        ForwardingTransport::received(peer, delivery, packet);
    }
    void write(Tape::Entry entry, Bytes packet) {
        tape_ += {static_cast<char>(entry), static_cast<char>(packet.size()),
                  static_cast<char>(packet.size() >> 8U)};
        tape_.append(reinterpret_cast<const char*>(packet.data()), packet.size());
    }

    std::string& tape_;
};

} // namespace

void Tape::play(const std::function<void(Time)>& update) {
    for (std::size_t left = 0; left != reader_.rest().size() && now_ < 60s;) {
        left = reader_.rest().size();
        update(now_);
    }
}

void Tape::poll(Time /*now*/, Listener& listener) {
    while (!reader_.rest().empty()) {
        const auto entry =
            static_cast<Entry>(reader_.take_number(1) % static_cast<unsigned>(Entry::count));
        const std::size_t size = reader_.take_number(2);
        if (entry == Entry::pause) {
            now_ += frame * (1 + size % 256);
            return;
        }
        if (!is_connected_) {
            is_connected_ = true;
            listener.connected(peer_, "");
        }
        listener.received(peer_,
                          entry == Entry::reliable ? Delivery::reliable : Delivery::unreliable,
                          reader_.take(size));
    }
}

void Tape::send(PeerId /*peer*/, Delivery delivery, Bytes packet) {
    expect(packet.size() <=
               (delivery == Delivery::reliable ? max_reliable_bytes : max_unreliable_bytes),
           "every packet fits its transport");
}

void Tape::disconnect(PeerId /*peer*/, std::string_view /*reason*/) {
    is_connected_ = false;
    peer_ = PeerId{static_cast<std::uint32_t>(peer_) + 1};
}

std::shared_ptr<const Level> small_level() {
    static const auto level = [] {
        LevelData data{.spawns = {{}}};
        data.triangles = {{{-50, 0, -50}, {0, 0, 50}, {50, 0, -50}}};
        data.platforms = {{"lift", data.triangles, {{0, {0, -1, 0}}, {1, {0, 3, 0}}}, false}};
        return std::make_shared<const Level>(data);
    }();
    return level;
}

ServerOptions small_options() { return {.max_players = 4, .max_spectators = 2}; }

Tapes tapes_of_a_game(bool as_spectator) {
    Tapes tapes;
    SimulatedNetwork network;
    Tap server_end(network.server(), tapes.server);
    Tap client_end(network.add_client(), tapes.client);
    Server<Skirmish> server(server_end, small_level(), {}, small_options());
    add_rules(server);
    Client<Skirmish> client(client_end, {.spectator = as_spectator});
    const PlayerId guard = server.add_character("guard");
    Wanderer bot(1);
    for (int count = 0; count < 50; ++count) {
        server.update(frame * count);
        client.update(frame * count, bot.next());
        server.drive(guard, bot.next());
        if (count == 25) {
            server.start_platform({}, false, 0s);
            server.broadcast({});
            client.send({});
            client.send_message(Knock{});
        } else if (count == 28 && as_spectator) {
            client.follow(guard);
        } else if (count == 35 && as_spectator) {
            client.look_from({1, 2, 3});
        } else if (count == 28) {
            server.set_profile(client.id(), character_profile("tank"), 0s);
            server.reset_profile(client.id(), 100ms);
            server.respawn(client.id());
            server.impulse(client.id(), {1, 2, 3}, OrderTiming::acknowledged);
            server.teleport(client.id(), {{1, 0, 1}}, OrderTiming::acknowledged);
            server.assign(client.id(), &Skirmish::State::knocks, 9, OrderTiming::acknowledged);
        } else if (count == 40) {
            server.kick(guard, "");
        }
    }
    expect(client.phase() == ClientPhase::playing, "the seed's client plays");
    return tapes;
}

} // namespace surefoot::fuzz
