// What a server hears from a client, after decryption.

#include "harness/game.hpp"
#include "harness/tape.hpp"
#include "harness/target.hpp"

namespace surefoot::fuzz {

void run(Bytes input) {
    Tape tape(input);
    Server<Skirmish> server(tape, small_level(), {}, small_options());
    add_rules(server);
    server.add_character("guard");
    const Ray ray{{0, 1, 5}, {0, 0, -1}};
    server.on_message = [&](PlayerId from, Bytes message, const Sight& sight) {
        (void)server.raycast(from, sight, ray);
        server.broadcast(message);
    };
    server.on_confirmed = [&](const ConfirmedTick& tick, const auto&, const CharacterState& state) {
        expect(length(state.velocity) < 100, "no input makes a player faster than the rules");
        if (tick.presses != 0) {
            (void)server.raycast(tick.player, tick.sight, ray);
        }
    };
    tape.play([&](Time now) { server.update(now); });
}

std::vector<std::string> seeds() {
    return {tapes_of_a_game(false).server, tapes_of_a_game(true).server};
}

} // namespace surefoot::fuzz
