// The text that users write or paste: keys, tokens, input scripts, profiles, scenarios, `--set` and
// link traces. The first byte says which.

#include "files/text_file.hpp"
#include "files/toml_file.hpp"
#include "harness/target.hpp"
#include "link/lane.hpp"
#include "link/reader.hpp"
#include "security/ticket.hpp"

#include <surefoot/input_script.hpp>
#include <surefoot/scenario.hpp>

namespace surefoot::fuzz {
namespace {

using namespace detail;

enum class Text : char { key, token, script, profile, scenario, assignment, link, turns, count };

std::string seed(Text kind, const std::string& text) { return static_cast<char>(kind) + text; }

void try_key(std::string_view text) {
    const ServerKey key = key_from_text(text);
    expect(key_from_text(key_to_text(key)).bytes == key.bytes, "a key survives being written");
}

void try_token(std::string_view text) {
    const std::optional<Ticket> ticket = open_ticket({}, parse_token(text).ticket.bytes());
    expect(!ticket || ticket->name == "Åsa", "an altered token never opens");
}

void try_link(const std::string& path) {
    Lane lane({}, Direction::to_server, 1, 0, {load_link_trace(path), 0.7});
    for (int second = 0; second < 20; ++second) {
        for (const Time delay : lane.next_fate(std::chrono::seconds(second), 1000)) {
            expect(delay >= Time{}, "no packet arrives before it was sent");
        }
    }
}

} // namespace

void run(Bytes input) {
    Reader reader(input);
    const auto kind = static_cast<Text>(reader.take_number(1) % static_cast<int>(Text::count));
    const Bytes bytes = reader.rest();
    switch (kind) {
    case Text::key: try_key(text_of(bytes)); break;
    case Text::token: try_token(text_of(bytes)); break;
    case Text::script: load_input_script(scratch_file("inputs.csv", bytes)); break;
    case Text::profile:
        static_cast<void>(load_profile<CharacterProfile>(scratch_file("profile.toml", bytes)));
        break;
    case Text::scenario: static_cast<void>(load_scenario(scratch_file("link.toml", bytes))); break;
    case Text::link: try_link(scratch_file("link.txt", bytes)); break;
    case Text::turns:
        scratch_file("link.down", bytes);
        try_link(scratch_file("link.up", bytes));
        break;
    default: TomlFile::from_assignments({std::string(text_of(bytes))}, "--set");
    }
}

std::vector<std::string> seeds() {
    return {
        seed(Text::key, key_to_text(generate_key())),
        seed(Text::token, make_token({}, "Åsa", {})),
        seed(Text::script, "ticks,move_x,move_y,yaw,buttons,pitch\n30,0,1,90,jump+dash,-5.5\n"),
        seed(Text::script, "\xef\xbb\xbfTicks;move_x;move_y;yaw;buttons\r\n\r\n2;0,5;\"1\";0;\r\n"),
        seed(Text::profile, "# floaty\n[air]\ngravity = 9.5\n"),
        seed(Text::scenario,
             read_text_file(SUREFOOT_SOURCE_DIR "/assets/scenarios/mobile.toml", mebibyte)),
        seed(Text::assignment, "a.b=[1, 2.5e3, 'x', \"\\u00e5\", true]"),
        seed(Text::link, "ms,up_ms,down_ms\n0,10.5,20\n100,,30\n"),
        seed(Text::link, "[9.5] icmp_seq=1 time=40.1 ms\n[9.9] icmp_seq=3 time=7 ms\n"),
        seed(Text::turns, "10\n10\n500\n"),
    };
}

} // namespace surefoot::fuzz
