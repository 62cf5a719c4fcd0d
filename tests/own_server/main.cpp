// The daemon of a game that has none of our character, and whose rules use all that they may.

#include <surefoot/server_main.hpp>

using namespace surefoot;

namespace {

struct Tally {
    struct Input {
        void describe(Fields&) const {}
    };
    using State = Body;
    struct Profile : Tuning {
        int worth = 1;

        void describe(Keys& keys) const {
            Tuning::describe(keys);
            keys.add("worth", worth, 0, 100);
        }
    };
    static constexpr std::string_view name = "tally";
    static constexpr std::uint32_t version = 1;

    static void step(State&, const Input&, const Profile&, Step&) {}
    static Capsule shape(const State&, const Profile&) { return {0.5F, 1}; }
};

int characters = 0;
bool throws = false;
std::vector<std::string> greetings;

void add_flags(cli::Flags flags) {
    flags.add("--characters", characters, 0, 9, "How many characters join, one on each tick");
    flags.add("--throws", throws, "Every hook throws");
    flags.add("--greeting", greetings, "A line for the log");
}

void add_rules(Server<Tally>& server, Telemetry& telemetry) {
    for (const std::string& greeting : greetings) {
        telemetry.log(greeting, Severity::warning);
    }
    server.on_tick = [&](Tick) {
        telemetry.gauge("worth", "What a tick\nis worth.") = server.profile().worth;
        if (std::ssize(server.players()) < characters) {
            server.add_character("Dummy");
        }
        server.on_leave = [](PlayerId, std::string_view) {
            if (throws) {
                throw 7;
            }
        };
        if (throws) {
            throw std::runtime_error("no ticks today");
        }
    };
    server.on_join = [&joins = telemetry.counter("joins")](PlayerId) { ++joins; };
}

} // namespace

int main(int argc, char** argv) { return server_main<Tally>(argc, argv, {add_rules, add_flags}); }
