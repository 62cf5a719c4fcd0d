// A server that knows when each datagram came need not wake between its ticks.

#include "os/batch.hpp"
#include "udp_rig.hpp"

#include <thread>

using namespace surefoot;
using namespace surefoot::testing;

namespace {

bool notes_arrivals() {
    detail::Socket socket(test_address());
    const bool does = os::Batch::note_arrivals(socket);
    if (!does) {
        count_as_skipped("this system does not say when a datagram arrived");
    }
    return does;
}

struct Ages final : Transport::Listener {
    std::vector<Time> all;

    void connected(PeerId /*peer*/, std::string_view /*identity*/) override {}
    void received(PeerId /*peer*/, Delivery /*delivery*/, Bytes /*packet*/) override {}
    void received_with_age(PeerId /*peer*/, Delivery /*delivery*/, Bytes /*packet*/,
                           Time age) override {
        all.push_back(age);
    }
    void disconnected(PeerId /*peer*/, std::string_view reason) override { FAIL(reason); }
};

} // namespace

TEST_CASE("a packet's age is how long it lay, but no more than the time since the last poll") {
    if (!notes_arrivals()) {
        return;
    }
    UdpRig rig;
    Player& player = rig.join();
    Ages ages;
    // Linux starts to note arrivals a moment after it is asked to.
    for (int tries = 0; tries < 50 && (ages.all.empty() || ages.all.back() < 10ms); ++tries) {
        player.send(Delivery::unreliable, "early");
        player.client.flush();
        std::this_thread::sleep_for(10ms);
        rig.server.poll(rig.now += 50ms, ages);
    }
    REQUIRE(!ages.all.empty());
    CHECK(ages.all.back() >= 10ms);

    player.send(Delivery::unreliable, "as if the wall clock had been set forward");
    player.client.flush();
    std::this_thread::sleep_for(10ms);
    rig.server.poll(rig.now += 2ms, ages);
    CHECK(ages.all.back() == 2ms);
}

TEST_CASE("a server asks for frequent polls only while more than inputs come") {
    if (!notes_arrivals()) {
        return;
    }
    UdpRig rig;
    Player& player = rig.join();
    const auto play = [&] {
        for (int packet = 0; packet < 150; ++packet) {
            player.send(Delivery::unreliable, "input");
            rig.step();
        }
    };
    CHECK(rig.server.poll_interval() == 3ms);
    play();
    CHECK(rig.server.poll_interval() == 20ms);

    player.send(Delivery::reliable, "a message");
    rig.run_until([&] { return !rig.heard.reliable.empty(); });
    CHECK(rig.server.poll_interval() == 3ms);
    play();
    CHECK(rig.server.poll_interval() == 20ms);

    detail::Socket stranger(test_address());
    stranger.send(rig.address(), bytes_of("junk"));
    rig.run_for(20ms);
    CHECK(rig.server.poll_interval() == 3ms);
}
