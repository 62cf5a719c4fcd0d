// A server and a client in one loop, over UDP on loopback. The player walks ten metres.

#include <surefoot/character.hpp>
#include <surefoot/client.hpp>
#include <surefoot/server.hpp>
#include <surefoot/udp.hpp>

#include <iostream>
#include <thread>

using namespace std::chrono_literals;
using namespace surefoot;

Time now() { return std::chrono::steady_clock::now().time_since_epoch(); }

int main() {
    UdpServer listener({.port = 0}); // any free port
    Server<Character> server(listener, load_level("flat"), character_profile("shooter"));
    server.on_join = [&](PlayerId player) { std::cout << server.name(player) << " joined\n"; };

    UdpClient connection({.address = "127.0.0.1:" + std::to_string(listener.port())});
    Client<Character> client(connection, {.name = "Ada"});

    CharacterInput input;
    input.set_move(0, 1); // forward, which is -Z at yaw 0

    const Time deadline = now() + 30s;
    while (client.confirmed().position.z > -10) {
        server.update(now());
        client.update(now(), input);
        // A game draws client.drawn() and client.remotes() here.
        if (!client.reason().empty() || now() > deadline) {
            std::cerr << "The walk did not end. " << client.reason() << '\n';
            return 1;
        }
        std::this_thread::sleep_for(2ms);
    }
    std::cout << "The server has confirmed " << -client.confirmed().position.z
              << " m, and the client has predicted " << -client.predicted().position.z << " m\n";
}
