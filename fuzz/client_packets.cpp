// What a client hears from a server, after decryption.

#include "harness/tape.hpp"
#include "harness/target.hpp"

#include <surefoot/client.hpp>
#include <surefoot/wanderer.hpp>

namespace surefoot::fuzz {

void run(Bytes input) {
    Tape tape(input);
    Client<Character> client(tape);
    Wanderer bot(1);
    tape.play([&](Time now) {
        client.update(now, [&](Tick) { return bot.next(); });
        expect(std::isfinite(client.drawn().position.x), "the own body is drawn somewhere");
        for (const Remote<CharacterState>& remote : client.remotes()) {
            expect(std::isfinite(remote.state.position.x), "another player is drawn somewhere");
            expect(client.name(remote.id).size() <= 64, "a name is short");
        }
    });
}

std::vector<std::string> seeds() { return {tapes_of_a_game().client}; }

} // namespace surefoot::fuzz
