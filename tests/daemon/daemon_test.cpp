#include "harness/catch.hpp"
#include "rig.hpp"

#include <surefoot/recording.hpp>
#include <surefoot/shot_verdict.hpp>

#include <csignal>
#include <list>
#include <set>

#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/wait.h>

using namespace surefoot;
using namespace surefoot::testing;
using std::filesystem::exists;

namespace {

bool contains(const std::string& text, const std::string& part) {
    return text.find(part) != std::string::npos;
}

long lines_in(const std::string& text) { return std::count(text.begin(), text.end(), '\n'); }

void check_refuses(const Arguments& flags, int exit_code, const std::string& cause) {
    const Finished result = run(server_command(flags));
    CAPTURE(flags, result.err);
    CHECK(result.exit_code == exit_code);
    CHECK(contains(result.err, cause));
    CHECK(lines_in(result.err) == 1);
}

/// To a program, this is a disk that fills up.
void limit_file_size(const Process& process, rlim_t bytes) {
    rlimit limit{};
    REQUIRE(prlimit(process.pid(), RLIMIT_FSIZE, nullptr, &limit) == 0);
    limit.rlim_cur = std::min(bytes, limit.rlim_max);
    REQUIRE(prlimit(process.pid(), RLIMIT_FSIZE, &limit, nullptr) == 0);
}

std::set<std::string> files_in(const TempFolder& folder) {
    std::set<std::string> paths;
    for (const auto& entry : std::filesystem::directory_iterator(folder.path())) {
        paths.insert(entry.path());
    }
    return paths;
}

std::string players_label(int count) {
    return R"(PUT /metadata/label {"key":"players","value":")" + std::to_string(count) + R"("})";
}

} // namespace

TEST_CASE("SIGTERM and SIGINT tell the clients, finish the recording and exit 0", "[threads]") {
    const int signal = GENERATE(SIGTERM, SIGINT);
    const TempFolder folder;
    RunningServer server({"--record", folder.path("game.rec"), "--pid-file", folder.path("pid")});
    CHECK(read_file(folder.path("pid")) == std::to_string(server.pid()) + "\n");
    Player ada(server.port);
    ada.input.set_move(0, 1);
    REQUIRE(ada.plays(20));

    server.signal(signal);
    CHECK(ada.reaches(ClientPhase::disconnected));
    CHECK(contains(ada.client.reason(), "shut down"));
    CHECK(server.wait() == 0);
    CHECK(!exists(folder.path("pid")));
    Recording<Character> recording(folder.path("game.rec"));
    CHECK(recording.info().finished);
    const Verification result = recording.verify();
    CHECK(!result.mismatch);
    CHECK(result.player_ticks >= 20);
}

TEST_CASE("after kill -9 all but the last second opens, and the stale pid file is no obstacle") {
    const TempFolder folder;
    RunningServer server({"--record", folder.path("game.rec"), "--pid-file", folder.path("pid")});
    Player ada(server.port);
    REQUIRE(ada.plays(80));
    server.signal(SIGKILL);
    CHECK(server.wait() == 128 + SIGKILL);

    Recording<Character> recording(folder.path("game.rec"));
    CHECK(!recording.info().finished);
    CHECK(recording.info().last_tick > ada.client.confirmed_tick() - 60);
    CHECK(!recording.verify().mismatch);

    REQUIRE(exists(folder.path("pid")));
    RunningServer next({"--pid-file", folder.path("pid")});
    CHECK(read_file(folder.path("pid")) == std::to_string(next.pid()) + "\n");
}

TEST_CASE("a full disk ends the recording and not the game", "[threads]") {
    const TempFolder folder;
    RunningServer server({"--record", folder.path("game.rec")});
    Player ada(server.port);
    ada.input.set_move(0.3F, 1);
    REQUIRE(ada.plays(30));
    CHECK(server.metric("surefoot_recording") == 1);
    limit_file_size(server, std::filesystem::file_size(folder.path("game.rec")) + 100);

    CHECK(server.logs("has stopped, and the game goes on: File too large"));
    CHECK(ada.plays(20));
    CHECK(server.metric("surefoot_recording") == 0);
    CHECK(server.stop() == 0);
    const Verification result = Recording<Character>(folder.path("game.rec")).verify();
    CHECK(!result.mismatch);
    CHECK(result.player_ticks > 0);
}

TEST_CASE("with --record-seconds each file goes on where the last one ended", "[threads]") {
    const TempFolder folder;
    RunningServer server({"--record", folder.path("{time}.rec"), "--record-seconds", "1"});
    Player ada(server.port);
    ada.input.set_move(0.3F, 1);
    REQUIRE(ada.plays(140));
    REQUIRE(eventually([&] { return files_in(folder).size() >= 3; }));
    CHECK(server.stop() == 0);

    std::vector<RecordingInfo> parts;
    for (const std::string& path : files_in(folder)) {
        Recording<Character> recording(path);
        CHECK(recording.info().finished);
        CHECK(!recording.verify().mismatch);
        CHECK((parts.empty() || parts.back().last_tick == recording.info().first_tick));
        parts.push_back(recording.info());
    }
}

TEST_CASE("with --record-seconds, recording starts again once the disk has room", "[threads]") {
    const TempFolder folder;
    RunningServer server(
        {"--record", folder.path("{time}.rec"), "--record-seconds", "1", "--level", "arena"});
    // Room for the log, and not for a recording's level.
    limit_file_size(server, 4096);
    CHECK(eventually([&] { return server.metric("surefoot_recording") == 0; }));
    limit_file_size(server, RLIM_INFINITY);
    const std::size_t failed = files_in(folder).size();
    CHECK(eventually([&] { return files_in(folder).size() > failed; }));
    CHECK(server.stop() == 0);
    CHECK(Recording<Character>(*files_in(folder).rbegin()).info().finished);
}

TEST_CASE("a second server cannot take the first one's port, metrics port or pid file") {
    const TempFolder folder;
    const RunningServer first({"--pid-file", folder.path("pid")});
    const std::string port = std::to_string(first.port);
    check_refuses({"--port", port, "--record", folder.path("game.rec")}, 1, "in use");
    check_refuses({"--port", port, "--daemon", "--pid-file", folder.path("other")}, 1, "in use");
    check_refuses({"--metrics-port", std::to_string(first.metrics_port)}, 1, "in use");
    check_refuses({"--pid-file", folder.path("pid")}, 1, "process " + std::to_string(first.pid()));
    CHECK(read_file(folder.path("pid")) == std::to_string(first.pid()) + "\n");
    CHECK(!exists(folder.path("game.rec")));
    CHECK(!exists(folder.path("other")));
}

TEST_CASE("a bad file or setting gives one line that names it, and nothing is lost") {
    const TempFolder folder;
    const std::string precious = folder.write("precious", "last week's final");
    check_refuses({"--record", precious}, 2, "already exists");
    check_refuses({"--pid-file", precious}, 2, "something other than a process id");
    CHECK(read_file(precious) == "last week's final");

    check_refuses({"--level", folder.path("gone.obj")}, 2, "gone.obj");
    check_refuses({"--level", folder.write("bad.obj", "v 0 0 0\nf 1 2 3\n")}, 2, "bad.obj");
    check_refuses({"--profile", folder.path("gone.toml"), "--daemon"}, 2, "gone.toml");
    check_refuses({"--profile", folder.write("p.toml", "walk.sped = 3")}, 2, "walk.sped");
    check_refuses({"--config", folder.path("gone.toml")}, 2, "gone.toml");
    check_refuses({"--config", folder.write("c.toml", "grace = [")}, 2, "c.toml:1");
    check_refuses({"--config", folder.write("c.toml", "\nmax_playrs = 3")}, 2, "max_players");
    check_refuses({"--config", folder.write("c.toml", "grace = 5000")}, 2, "c.toml:1: grace");
    check_refuses({"--config", folder.write("c.toml", "log_format = 'xml'")}, 2, "c.toml:1");
    check_refuses({"--config", folder.write("c.toml", "[set]\nwalk.speed = -1")}, 2, "c.toml:2");
    check_refuses({"--config", folder.write("c.toml", "max_visible = 3\nmax-visible = 4")}, 2,
                  "twice");
    check_refuses({"--bind", "::x"}, 2, "IP address");
    check_refuses({"--pid-file", folder.path("log"), "--log-file", folder.path("log")}, 2, "same");
    check_refuses({"--key-file", precious}, 2, "precious");
    check_refuses({"--max-players", "0"}, 2, "--max-players");
    check_refuses({"--log-format", "xml"}, 2, "json");
    check_refuses({"--metrics-bind", "everywhere"}, 2, "--metrics-bind");
    check_refuses({"--record", folder.path("rec"), "--record-seconds", "60"}, 2, "{time}");
    check_refuses({"--watch"}, 2, "--watch");
    check_refuses({"--log-file", folder.path("no/folder/log")}, 1, "no/folder/log");
    check_refuses({"--record", folder.path("no/folder/rec")}, 1, "no/folder/rec");
}

TEST_CASE("flags override the config file, whose paths are relative to it") {
    const TempFolder folder;
    folder.write("fast.toml", "walk.speed = 12\njump.speed = 5");
    const std::string config = folder.write(
        "server.toml",
        "\xEF\xBB\xBFprofile = 'fast.toml'\r\nMax-Players = 2\r\nlevel = 'gone.obj'\r\n"
        "spawn = [3, 0, -4.5]\r\nrecord = 'at-{time}.rec'\r\n"
        "[set]\r\njump.speed = 6\r\nslam.speed = 20\r\nwalk.model = 'smooth'\r\n");
    const RunningServer server({"--config", config, "--set", "slam.speed=30"});
    CHECK(contains(server.err(), "up to 2 players"));
    CHECK(contains(server.err(), "recording to " + folder.path("at-2")));
    const Player ada(server.port);
    REQUIRE(ada.reaches(ClientPhase::playing));
    CHECK(ada.client.profile().walk.speed == 12);
    CHECK(ada.client.profile().walk.model == WalkModel::smooth);
    CHECK(ada.client.profile().jump.speed == 6);
    CHECK(ada.client.profile().slam.speed == 30);
    CHECK(ada.client.predicted().position.z == -4.5);
}

TEST_CASE("the shipped config runs, and --seconds ends it") {
    const std::string config = SUREFOOT_SOURCE_DIR "/packaging/server.toml";
    const Finished result = run(server_command(
        {"--config", config, "--bind", "127.0.0.1", "--metrics-port", "0", "--seconds", "0.1"}));
    CHECK(result.exit_code == 0);
    CHECK(contains(result.err, "its time is up"));
}

TEST_CASE("systemd finds nothing wrong with the shipped unit") {
    const TempFolder folder;
    std::string unit = read_file(SUREFOOT_SOURCE_DIR "/packaging/surefoot-server.service");
    const std::string start = "\nExecStart=";
    unit.insert(unit.find(start) + start.size(), SUREFOOT_BIN_DIR "/"); // it is not installed
    if (!exists("/usr/bin/systemd-analyze")) {
        count_as_skipped("there is no systemd-analyze here, so the unit was not checked");
        return;
    }
    const Finished result =
        run({"systemd-analyze", "verify", folder.write("surefoot-server.service", unit)});
    CHECK(result.exit_code == 0);
    CHECK_THAT(result.err, !ContainsSubstring("surefoot-server.service"));
}

TEST_CASE("with --daemon it returns once the port is bound, and SIGHUP reopens its log",
          "[threads]") {
    const TempFolder folder;
    const std::string log = folder.path("log");
    const Finished launcher =
        run(server_command({"--daemon", "--pid-file", folder.path("pid"), "--log-file", log,
                            "--log-format", "json", "--seconds", "120"}));
    REQUIRE(launcher.exit_code == 0);
    const int pid = std::stoi(read_file(folder.path("pid")));
    CHECK(number_after(launcher.out, "as process ") == pid);

    const Player ada(static_cast<int>(number_after(launcher.out, "127.0.0.1:")), "A\"d\\a\n{} %n");
    const std::string joined =
        R"json(","level":"info","message":"player 0 (A\"d\\a?{} %n) joined"})json";
    CHECK(eventually([&] { return contains(read_file(log), joined); }));
    std::filesystem::rename(log, folder.path("log.1"));
    kill(pid, SIGHUP);
    CHECK(eventually([&] { return contains(read_file(log), "is unchanged"); }));
    kill(pid, SIGTERM);
    CHECK(eventually([&] { return !exists(folder.path("pid")); }));
    CHECK(contains(read_file(log), "stopping"));
}

TEST_CASE("a full server says so, and its metrics count what happened", "[threads]") {
    RunningServer server({"--max-players", "1"});
    const Player ada(server.port);
    REQUIRE(ada.plays(5));
    const Player grace(server.port, "Grace");
    CHECK(grace.reaches(ClientPhase::refused));
    CHECK(contains(grace.client.reason(), "full"));
    CHECK(server.logs("to join: full"));

    const std::string page = server.get("/metrics").body;
    CHECK(number_after(page, "\nsurefoot_players ") == 1);
    CHECK(number_after(page, "\nsurefoot_ticks_total ") > 5);
    CHECK(number_after(page, "\nsurefoot_tick_seconds_count ") > 5);
    CHECK(number_after(page, "\nsurefoot_tick_seconds_sum ") > 0);
    CHECK(number_after(page, "\nsurefoot_refusals_total{reason=\"full\"} ") > 0);
    CHECK(contains(page, "# TYPE surefoot_ticks_late_total counter"));
    CHECK(server.get("/healthz").status == 200);
    CHECK(server.get("/etc/passwd").status == 404);
    CHECK(server.stop() == 0);
}

TEST_CASE("a spectator has a place beside the players, and is logged and counted") {
    const RunningServer server({"--max-players", "1", "--max-spectators", "1"});
    const Player ada(server.port);
    REQUIRE(ada.plays(5));
    Player grace(server.port, "Grace", "", true);
    CHECK(server.logs("spectator 1 (Grace) joined"));
    CHECK(eventually([&] { return server.metric("surefoot_spectators") == 1; }));
    grace.client.disconnect();
    CHECK(server.logs("spectator 1 (Grace) left"));
}

TEST_CASE("a player who falls silent uses up the allowance, and then is away") {
    RunningServer server({"--stall-allowance", "300", "--rejoin-time", "600", "--timeout", "2"});
    const Player ada(server.port);
    REQUIRE(ada.plays(5));
    CHECK(server.wait_for_text("(Ada) timed out, and may come back")); // she is not updated
    CHECK(eventually([&] { return server.metric("surefoot_away_players") == 1; }));
    CHECK(server.metric("surefoot_allowance_ticks_total") > 0);
    CHECK(server.metric("surefoot_players") == 1);
}

TEST_CASE("datagrams that make no sense are counted, not logged, and the game goes on") {
    const RunningServer server;
    const Player ada(server.port);
    REQUIRE(server.logs("joined"));
    for (const std::size_t size : {1, 3, 9000}) {
        server.send_datagram(std::string(size, '?'));
    }
    CHECK(eventually([&] {
        return server.metric(R"(surefoot_dropped_datagrams_total{reason="malformed"})") == 3;
    }));
    CHECK(ada.plays(5));
    CHECK(server.err().ends_with("joined\n"));
}

TEST_CASE("with a key file only a fresh token gets in, the others hear why, and the key is never "
          "logged") {
    const TempFolder folder;
    const ServerKey key = generate_key();
    const std::string key_file = folder.write("key", key_to_text(key) + "\n");
    const RunningServer server({"--key-file", key_file});
    const auto expiry = std::chrono::system_clock::now() + std::chrono::hours(1);
    const std::string token = make_token(key, "Ada", expiry);
    const Player ada(server.port, "ignored", token);
    CHECK(server.logs("(Ada) joined"));

    const auto check_turned_away = [&](const std::string& with, const std::string& told,
                                       const std::string& logged) {
        const Player visitor(server.port, "Grace", with);
        CHECK(visitor.reaches(ClientPhase::refused));
        CHECK_THAT(visitor.client.reason(), ContainsSubstring(told));
        CHECK(server.logs("to join: " + logged));
    };
    check_turned_away("", "token", "missing_token");
    check_turned_away(make_token(generate_key(), "Grace", expiry), "key", "wrong_key");
    check_turned_away(make_token(key, "Grace", expiry - std::chrono::hours(2)), "expired",
                      "expired_token");
    check_turned_away(token, "used", "reused_token");
    CHECK(ada.plays(5));
    CHECK(!contains(server.err(), key_to_text(key).substr(20, 20)));
}

TEST_CASE("hundreds of visitors leave a short log") {
    const RunningServer server({"--max-players", "400"});
    for (int wave = 0; wave < 8; ++wave) {
        std::list<Player> visitors;
        for (int i = 0; i < 25; ++i) {
            visitors.emplace_back(server.port);
        }
        for (Player& visitor : visitors) {
            REQUIRE(eventually([&] { return visitor.client.id() != PlayerId::none; }));
        }
        REQUIRE(eventually([&] { return server.metric("surefoot_players") >= 25; }));
        for (Player& visitor : visitors) {
            visitor.client.disconnect();
        }
    }
    const double seconds = server.metric("surefoot_ticks_total") / 60;
    CHECK(static_cast<double>(lines_in(server.err())) < 220 + 6 * seconds);
}

TEST_CASE("a new profile reaches the players, and a refused one leaves the old", "[threads]") {
    const bool watch = GENERATE(false, true);
    const TempFolder folder;
    RunningServer server({"--profile", folder.write("feel.toml", "walk.speed = 8"), "--set",
                          "jump.speed=7", watch ? "--watch" : "--watch=false"});
    const auto save = [&](const std::string& text) {
        std::filesystem::rename(folder.write("draft", text), folder.path("feel.toml"));
        if (!watch) {
            server.signal(SIGHUP);
        }
    };
    const Player ada(server.port);
    REQUIRE(ada.reaches(ClientPhase::playing));
    int refusals = 0;
    for (const char* bad : {"walk.speed = [", "tick_rate = 30", "body.radius = 0.44"}) {
        save(bad);
        ++refusals;
        CHECK(eventually(
            [&] { return server.metric("surefoot_profile_refusals_total") == refusals; }));
    }
    CHECK(server.logs("the old one stays: " + folder.path("feel.toml") + ":1"));
    CHECK(ada.client.profile().walk.speed == 8);

    save("walk.speed = 12");
    CHECK(eventually([&] { return ada.client.profile().walk.speed == 12; }));
    CHECK(ada.client.profile().jump.speed == 7);
    CHECK(server.metric("surefoot_profile_changes_total") == 1);
    CHECK(server.stop() == 0);
}

TEST_CASE("a shot is answered with whom it hit") {
    const RunningServer server({"--spawn=0,0,0", "--set", "players.collide=false"});
    Player ada(server.port);
    Player grace(server.port, "Grace");
    REQUIRE(ada.reaches(ClientPhase::playing));
    REQUIRE(grace.reaches(ClientPhase::playing));
    grace.input.set_move(0, 1);
    REQUIRE(grace.plays(30));
    grace.input.set_move(0, 0);
    REQUIRE(grace.plays(40));

    std::optional<ShotVerdict> verdict;
    ada.client.on_message = [&](Bytes message) { verdict = decode_verdict(message); };
    // Again and again, since a press can be lost while a loaded machine stalls.
    const auto fire = [&](float pitch) {
        ada.input.buttons = 0;
        ada.input.set_view(0, pitch);
        REQUIRE(ada.plays(10));
        verdict.reset();
        REQUIRE(eventually([&] {
            ada.input.buttons = ada.client.tick().number % 30 < 15 ? button::fire : 0;
            return verdict.has_value();
        }));
        return verdict.value_or(ShotVerdict{});
    };
    const ShotVerdict level = fire(-2);
    CHECK(level.target == grace.client.id());
    CHECK(level.distance == Approx(std::abs(grace.client.predicted().position.z)).margin(0.6));
    CHECK(fire(60).target == PlayerId::none);
}

TEST_CASE("Agones hears ready, health, the player count and the shutdown", "[threads]") {
    Sidecar sidecar;
    sidecar.set_away(true);
    RunningServer server({"--agones", "--empty-seconds", "0.1"}, {sidecar.variable()});
    Player ada(server.port);
    CHECK(ada.plays(5));
    CHECK(eventually([&] { return sidecar.count("refused") > 0; }));
    sidecar.set_away(false);
    CHECK(eventually([&] { return sidecar.count(players_label(1)) == 1; }));
    CHECK(sidecar.count("POST /ready {}") == 1);
    CHECK(sidecar.count("POST /health {}") > 0);

    ada.client.disconnect();
    CHECK(eventually([&] { return sidecar.count("POST /shutdown {}") == 1; }));
    CHECK(server.logs("waiting for Agones"));
    CHECK(server.get("/metrics").status == 200);
    CHECK(server.stop() == 0);
    CHECK(sidecar.count("POST /shutdown {}") == 1);
}

TEST_CASE("when ticks stop, so do /healthz, the watchdog and Agones's health", "[threads]") {
    const Sidecar sidecar;
    const Supervisor systemd;
    RunningServer server({"--agones"},
                         {sidecar.variable(), systemd.variable(), "WATCHDOG_USEC=600000"});
    std::string heard;
    const auto hears = [&](const std::string& text) {
        heard.clear();
        return eventually([&] { return contains(heard += systemd.hear(), text); });
    };
    CHECK(hears("READY=1"));
    CHECK(hears("WATCHDOG=1"));

    // A debugger's hold on one thread is the only way to freeze the ticks and nothing else.
    if (ptrace(PTRACE_SEIZE, server.pid(), nullptr, nullptr) == 0) {
        ptrace(PTRACE_INTERRUPT, server.pid(), nullptr, nullptr);
        waitpid(server.pid(), nullptr, 0);
        CHECK(eventually(
            [&] { return (heard = systemd.hear(), server.get("/healthz").status == 503); }));
        const long reports = sidecar.count("POST /health {}");
        const auto until = std::chrono::steady_clock::now() + std::chrono::milliseconds(2200);
        heard.clear();
        eventually(
            [&] { return (heard += systemd.hear(), std::chrono::steady_clock::now() > until); });
        CHECK(sidecar.count("POST /health {}") <= reports + 1); // one may have been on its way
        CHECK(lines_in(heard) <= 4);
        ptrace(PTRACE_DETACH, server.pid(), nullptr, nullptr);
        CHECK(hears("WATCHDOG=1"));
        CHECK(server.get("/healthz").status == 200);
        CHECK(server.metric("surefoot_ticks_late_total") > 0);
    } else {
        count_as_skipped("ptrace is not allowed here, so the ticks were not frozen");
    }
    server.signal(SIGTERM);
    CHECK(hears("STOPPING=1"));
    CHECK(server.wait() == 0);
    CHECK(sidecar.count("POST /shutdown {}") == 1);
}
