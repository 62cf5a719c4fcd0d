// surefoot-client itself, under Xvfb, with real key and mouse events from xdotool.

#include "harness/catch.hpp"
#include "harness/process.hpp"

#include <surefoot/character.hpp>
#include <surefoot/server.hpp>
#include <surefoot/udp.hpp>

#include <csignal>
#include <fstream>
#include <future>
#include <set>

using namespace surefoot;
using namespace surefoot::testing;
using namespace std::chrono_literals;

namespace {

using Words = std::vector<std::string>;

const char* const client_program = SUREFOOT_BIN_DIR "/surefoot-client";

Time now() { return std::chrono::steady_clock::now().time_since_epoch(); }

/// A private display, and a server that runs whenever the test waits.
class Desktop {
public:
    explicit Desktop(const Words& display_flags = {})
        : display_(joined({"Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten",
                           "tcp", "-noreset"},
                          display_flags)) {
        REQUIRE(eventually([this] { return display_.out().ends_with('\n'); }));
        folder.write("client.toml", "[view]\nmax_frame_rate = 30\nantialiasing = false\n");
        server.on_confirmed = [this](const ConfirmedTick& tick, const CharacterInput& confirmed,
                                     const CharacterState& state) {
            if (!tick.guessed) {
                input = confirmed;
                buttons_seen |= confirmed.buttons;
                ++inputs;
                lag_ticks = tick.sight.own.ticks - tick.sight.others.ticks;
            }
            body = state;
            for (const Event& event : tick.events) {
                events.insert(event.kind);
            }
        };
    }
    ~Desktop() {
        // Asked rather than killed, so that it removes its socket and lock file.
        display_.signal(SIGTERM);
        display_.wait();
    }

    [[nodiscard]] Words client(const Words& flags, const char* width = "480",
                               const char* height = "360") const {
        return joined({client_program, "--settings", folder.path("client.toml"), "--width", width,
                       "--height", height},
                      flags);
    }
    [[nodiscard]] std::string address() const {
        return std::string("127.0.0.1:").append(std::to_string(transport_.port()));
    }
    [[nodiscard]] Words environment() const {
        // Mesa's software renderer leaks at exit, and its threads are not ours to check.
        return {std::string("DISPLAY=:").append(std::to_string(std::stoi(display_.out()))),
                "LIBGL_ALWAYS_SOFTWARE=1", "LP_NUM_THREADS=0", "LSAN_OPTIONS=detect_leaks=0"};
    }

    template <class Condition> bool eventually(Condition holds, Time limit = 60s) {
        for (const Time end = now() + limit; !holds();) {
            if (now() > end) {
                return false;
            }
            server.update(now());
            transport_.wait(4ms);
        }
        return true;
    }
    Finished serve_while(const Words& command) {
        auto finished = std::async(std::launch::async, run, command, environment());
        eventually([&] { return finished.wait_for(0s) == std::future_status::ready; }, 120s);
        return finished.get();
    }
    Finished xdotool(const Words& words) { return serve_while(joined({"xdotool"}, words)); }
    /// A starved client's input may miss the grace time, so a tap is repeated until it shows.
    template <class Condition> bool repeat_until(const Words& words, Condition holds) {
        return eventually([&] { return xdotool(words).exit_code == 0 && eventually(holds, 2s); });
    }
    bool title_is(const std::string& state) {
        return xdotool({"search", "--name", "^Surefoot - " + state}).exit_code == 0;
    }
    bool title_becomes(const std::string& state) {
        return eventually([&] { return title_is(state); });
    }
    static Words click(const std::string& x, const std::string& y) {
        return {"search", "--name",    "^Surefoot", "windowfocus", "--sync",
                "%1",     "mousemove", "--window",  "%1",          x,
                y,        "click",     "1"};
    }
    void click_at(const std::string& x, const std::string& y) { xdotool(click(x, y)); }
    /// Waits until inputs that the client makes from now on have been confirmed.
    void let_inputs_pass() {
        const int enough = inputs + 40;
        REQUIRE(eventually([&] { return inputs >= enough; }));
    }

    TempFolder folder;

private:
    static Words joined(Words first, const Words& second) {
        first.insert(first.end(), second.begin(), second.end());
        return first;
    }

    Process display_;
    UdpServer transport_{{.port = 0, .timeout = 120s}};

public:
    Server<Character> server{transport_, load_level("flat"), {}, {.grace = 1s}};
    CharacterInput input;
    CharacterState body;
    Buttons buttons_seen = 0;
    int inputs = 0;
    /// How far behind its own body the client draws the others.
    double lag_ticks = 0;
    std::set<EventKind> events;
};

bool is_png(const std::string& path) { return read_file(path).starts_with("\x89PNG"); }

bool is_one_line(const std::string& text) { return text.find('\n') + 1 == text.size(); }

} // namespace

TEST_CASE("a player walks, jumps, dashes, looks and lets go, and the server sees each") {
    Desktop desk;
    Process client(desk.client({"--connect", desk.address(), "--name", "ada"}), desk.environment());
    REQUIRE(desk.title_becomes("click to play"));
    REQUIRE(desk.server.name(desk.server.players().front()) == "ada");
    const auto standing = [&] { return desk.input.move_y() == 0 && desk.body.velocity == Vec3{}; };

    desk.xdotool({"key", "space"});
    desk.click_at("20", "100");
    REQUIRE(desk.title_becomes("playing"));
    desk.let_inputs_pass();
    CHECK(desk.buttons_seen == 0); // Neither the key before the capture nor the click itself.

    const Position start = desk.body.position;
    const Vec3 ahead = direction(desk.input.yaw());
    desk.xdotool({"keydown", "w"});
    CHECK(desk.eventually([&] { return dot(desk.body.position - start, ahead) > 3; }));
    desk.xdotool({"keyup", "w"});
    CHECK(desk.eventually(standing));

    CHECK(desk.repeat_until({"key", "space"},
                            [&] { return desk.events.contains(EventKind::jumped); }));
    CHECK(desk.repeat_until({"key", "Shift_L"},
                            [&] { return desk.events.contains(EventKind::dashed); }));
    CHECK(
        desk.repeat_until({"click", "1"}, [&] { return (desk.buttons_seen & button::fire) != 0; }));

    desk.xdotool({"mousemove_relative", "1", "0"});
    desk.let_inputs_pass();
    const float yaw = desk.input.yaw();
    desk.xdotool({"mousemove_relative", "--", "100", "-50"});
    CHECK(desk.eventually([&] { return desk.input.pitch() > 1; }));
    CHECK(wrap_degrees(desk.input.yaw() - yaw) == Approx(-17.19).margin(0.2));
    CHECK(desk.input.pitch() == Approx(8.59).margin(0.2));
    const CharacterInput resting = desk.input;

    INFO("Esc releases the cursor and the keys, and a far click takes it back without a jump");
    desk.xdotool({"keydown", "w"});
    REQUIRE(desk.eventually([&] { return desk.input.move_y() == 1; }));
    desk.xdotool({"key", "Escape"});
    CHECK(desk.eventually(standing));
    REQUIRE(desk.title_becomes("click to play"));
    desk.xdotool({"keyup", "w", "mousemove", "1200", "700"});
    desk.click_at("460", "340");
    REQUIRE(desk.title_becomes("playing"));
    desk.let_inputs_pass();
    CHECK(desk.input == resting);

    INFO("so does losing the focus");
    desk.xdotool({"keydown", "w"});
    REQUIRE(desk.eventually([&] { return desk.input.move_y() == 1; }));
    desk.xdotool({"search", "--maxdepth", "0", "--name", "", "windowfocus", "%1"});
    CHECK(desk.eventually(standing));
    CHECK(desk.title_becomes("click to play"));

    client.signal(SIGTERM);
    CHECK(desk.eventually([&] { return desk.server.players().empty(); }));
    CHECK(client.wait() == 0);
}

TEST_CASE("the network panel turns the lag up, and the settings panel saves a change") {
    Desktop desk;
    const Process client(desk.client({"--connect", desk.address()}, "720", "560"),
                         desk.environment());
    REQUIRE(desk.title_becomes("click to play"));
    REQUIRE(desk.eventually([&] { return desk.lag_ticks > 0 && desk.lag_ticks < 24; }));
    desk.click_at("20", "100");
    REQUIRE(desk.title_becomes("playing"));

    desk.xdotool({"key", "Tab"});
    REQUIRE(desk.title_becomes("click to play"));
    desk.let_inputs_pass(); // A panel takes a few frames to find its size.
    const Words longest_round_trip = Desktop::click("560", "315");
    CHECK(desk.repeat_until(longest_round_trip, [&] { return desk.lag_ticks > 36; }));
    CHECK(desk.title_is("click to play")); // A click on a panel leaves the cursor free.

    desk.xdotool({"key", "Tab"});
    REQUIRE(desk.title_becomes("playing"));
    desk.xdotool({"key", "F1"});
    REQUIRE(desk.title_becomes("click to play"));
    desk.let_inputs_pass();
    const Words widest_view = Desktop::click("200", "379");
    CHECK(desk.repeat_until(widest_view, [&] {
        return read_file(desk.folder.path("client.toml")) ==
               "[view]\nfield_of_view = 130\nmax_frame_rate = 30\nantialiasing = false\n";
    }));

    INFO("J is added to the keys for forward, and then walks");
    desk.click_at("535", "93");
    desk.let_inputs_pass();
    desk.xdotool({"key", "j", "key", "F1"});
    REQUIRE(desk.title_becomes("playing"));
    desk.xdotool({"keydown", "j"});
    CHECK(desk.eventually([&] { return desk.input.move_y() == 1; }));
    CHECK_THAT(read_file(desk.folder.path("client.toml")),
               ContainsSubstring(R"(forward = ["w", "up", "j"])"));
}

TEST_CASE("a player who is thrown out is told why, and Enter joins again") {
    Desktop desk;
    Process client(desk.client({"--connect", desk.address()}), desk.environment());
    REQUIRE(desk.title_becomes("click to play"));
    desk.server.kick(desk.server.players().front(), "100% too %s fast");
    REQUIRE(desk.title_becomes("connection lost"));
    CHECK_THAT(client.err(), ContainsSubstring("100% too %s fast"));

    desk.xdotool({"search", "--name", "^Surefoot", "windowfocus", "--sync", "%1", "key", "Return"});
    CHECK(desk.title_becomes("click to play"));
    CHECK(desk.server.players().size() == 1);
}

TEST_CASE("a recording is shown, paused and sought with the keys, and saved as a picture") {
    Desktop desk;
    const std::string path = desk.folder.path("game.rec");
    std::ofstream file(path, std::ios::binary);
    SimulatedNetwork network;
    Server<Character> server(network.server(), load_level("arena"));
    server.add_character("bob");
    server.record([&file](Bytes piece) {
        file.write(reinterpret_cast<const char*>(piece.data()), std::ssize(piece));
    });
    for (Time time{}; time < 20s; time += 10ms) {
        server.update(time);
    }
    server.record({});
    file.close();

    const std::string picture = desk.folder.path("frame.png");
    CHECK(desk.serve_while(desk.client({"--replay", path, "--screenshot", picture, "--after", "0"}))
              .exit_code == 0);
    CHECK(is_png(picture));

    const Process client(desk.client({"--replay", path}), desk.environment());
    REQUIRE(desk.title_becomes("(recording|paused)"));
    desk.xdotool({"search", "--name", "^Surefoot", "windowfocus", "--sync", "%1", "key", "comma"});
    REQUIRE(desk.title_becomes("paused"));
    desk.xdotool({"key", "Home"});
    REQUIRE(desk.title_becomes("paused at tick [01]$"));
    desk.xdotool({"key", "Right"});
    CHECK(desk.title_becomes("paused at tick 30[01]$"));
}

TEST_CASE("the link is recorded, and a broken gamepad mapping is named and does no harm") {
    Desktop desk;
    desk.folder.write("gamecontrollerdb.txt", "# pads\r\n0300,too short an id\r\n");
    const std::string link = desk.folder.path("link.csv");
    Process client(desk.client({"--connect", desk.address(), "--record-link", link}),
                   desk.environment());
    REQUIRE(desk.title_becomes("click to play"));
    desk.let_inputs_pass();
    client.signal(SIGTERM);
    CHECK(client.wait() == 0);
    CHECK_THAT(client.err(), ContainsSubstring("gamecontrollerdb.txt has a line that is no"));
    CHECK_THAT(read_file(link), ContainsSubstring("up_ms"));
}

TEST_CASE("with no display or no OpenGL, the client says so in one line and exits 1") {
    Desktop desk({"-extension", "GLX"});
    const Words command = desk.client({"--connect", desk.address()});
    const Finished blind =
        run(command, {"DISPLAY=", "WAYLAND_DISPLAY=", "LSAN_OPTIONS=detect_leaks=0"});
    CHECK(blind.exit_code == 1);
    CHECK_THAT(blind.err, ContainsSubstring("cannot open a display"));
    CHECK(is_one_line(blind.err));

    const Finished plain = desk.serve_while(command);
    CHECK(plain.exit_code == 1);
    CHECK_THAT(plain.err, ContainsSubstring("OpenGL 3.3"));
    CHECK(is_one_line(plain.err));
}

TEST_CASE("a bad flag or file ends the client with one line and exit 2, before any window") {
    const TempFolder folder;
    const std::string junk = folder.write("junk", "[neither this\n");
    const std::vector<Words> cases{{"--settings", junk, "junk:1"},
                                   {"--replay", junk, "junk"},
                                   {"--token", folder.path("absent"), "absent"},
                                   {"--token", junk, "token"},
                                   {"--connect", "127.0.0.1:port", "port"},
                                   {"--camera", "sideways", "sideways"},
                                   {"--link-trace", junk, "junk"},
                                   {"--after", "1", "--screenshot"}};
    for (const Words& words : cases) {
        const Finished finished = run({client_program, words[0], words[1]},
                                      {"DISPLAY=", "XDG_CONFIG_HOME=" + folder.path()});
        CAPTURE(words);
        CHECK(finished.exit_code == 2);
        CHECK_THAT(finished.err, ContainsSubstring(words[2]));
        CHECK(is_one_line(finished.err));
    }
}
