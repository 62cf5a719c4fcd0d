// What a client hears from a server, after decryption.

#include "harness/game.hpp"
#include "harness/tape.hpp"
#include "harness/target.hpp"

#include <surefoot/client.hpp>
#include <surefoot/wanderer.hpp>

namespace surefoot::fuzz {

void run(Bytes input) {
    // The first byte says whether it is a spectator.
    if (input.empty()) {
        return;
    }
    Tape tape(input.subspan(1));
    Client<Skirmish> client(tape, {.spectator = input[0] != std::byte{}});
    client.on<Knock>([](const Knock& knock, const Occurrence& what) {
        expect(std::isfinite(knock.push.x) && std::isfinite(what.place.value_or(Position{}).x),
               "the numbers of an event or a message are finite");
    });
    client.on<Flag>([](const Flag&, const Occurrence&) {});
    client.on<Grenade>([](const Grenade&, const Occurrence&) {});
    client.on_remote_event = [](const Event&, const Occurrence&) {};
    Wanderer bot(1);
    tape.play([&](Time now) {
        client.update(now, [&](Tick) { return bot.next(); });
        expect(std::isfinite(client.drawn().position.x), "the own body is drawn somewhere");
        expect_drawable(client.entities<Flag>(), client.projectiles<Grenade>());
        static_cast<void>(client.entities<Score>());
        for (const Remote<Skirmish::State>& remote : client.remotes()) {
            expect(std::isfinite(remote.state.position.x), "another player is drawn somewhere");
            expect(client.name(remote.id).size() <= 64, "a name is short");
        }
    });
}

std::vector<std::string> seeds() {
    return {'\0' + tapes_of_a_game(false).client, '\1' + tapes_of_a_game(true).client};
}

} // namespace surefoot::fuzz
