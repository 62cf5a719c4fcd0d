#include "files/text_file.hpp"
#include "files/toml_file.hpp"
#include "harness/catch.hpp"
#include "harness/process.hpp"
#include "saved_forms.hpp"

#include <surefoot/input_script.hpp>

using namespace surefoot;
using namespace surefoot::testing;

namespace {

enum class Hull : std::uint8_t { light, heavy };

struct BoatProfile : Tuning {
    float speed = 4;
    int oars = 2;
    bool sinks = false;
    Hull hull = Hull::light;
    Duration stroke{1, 60};

    void describe(Keys& keys) const {
        Tuning::describe(keys);
        keys.add("boat.speed", speed, 0.1F, 50.0F);
        keys.add("boat.oars", oars, 0, 8);
        keys.add("boat.sinks", sinks);
        keys.add("boat.hull", hull, {"light", "heavy"});
        keys.add("row.stroke", stroke, 10);
    }
    void derive() {
        Tuning::derive();
        if (sinks && oars == 0) {
            throw BadInput("a boat that sinks needs oars");
        }
    }
};

BoatProfile boat_from(const std::string& text) {
    const TempFolder folder;
    return load_profile<BoatProfile>(folder.write("boat.toml", text));
}

std::vector<CharacterInput> script_from(const std::string& text) {
    const TempFolder folder;
    return load_input_script(folder.write("run.csv", text));
}

const std::string header = "ticks,move_x,move_y,yaw,buttons\n";
const std::string script = header + "2,0,1,90,\n1,-0.5,0.25,22.5,jump+dash\n";

} // namespace

TEST_CASE("a profile sets the keys it names and leaves the rest, however it was saved") {
    const std::string text = "tick_rate = 30\n[boat]\nspeed = 0.1\nhull = 'heavy'\nsinks = true\n"
                             "[row]\nstroke = 0.5\n";
    std::vector<std::string> forms = saved_forms(text);
    forms.push_back(text);
    forms.push_back("# caf\xe9, in Latin-1 .....................\n" + text);
    forms.push_back(replaced(replaced(text, "[boat]", "[Boat]"), "heavy", "Heavy"));
    forms.push_back(replaced(text, "30", "30.0"));
    for (const std::string& form : forms) {
        const BoatProfile boat = boat_from(form);
        CHECK(boat.speed == 0.1F);
        CHECK(boat.hull == Hull::heavy);
        CHECK(boat.sinks);
        CHECK(boat.stroke.ticks == 15);
        CHECK(boat.oars == 2);
    }
}

TEST_CASE("a wrong profile is refused with its file, line and key") {
    std::string deep_key;
    for (int i = 0; i < 100'000; ++i) {
        deep_key += "a.";
    }
    const std::vector<std::pair<std::string, std::string>> cases{
        {"[boat]\nsped = 3", "boat.toml:2: unknown key 'boat.sped'; did you mean 'boat.speed'?"},
        {"stroke = 3", "boat.toml:1: unknown key 'stroke'; did you mean 'row.stroke'?"},
        {"\nboat.speed = '3'",
         ":2: boat.speed is the text '3', but must be a number from 0.1 to 50"},
        {"boat.speed = nan", "boat.speed is nan"},
        {"boat.speed = 51", "boat.speed is 51"},
        {"boat.speed = [1]", "boat.speed is a list"},
        {"boat.oars = 1.5", "must be a whole number from 0 to 8"},
        {"boat.sinks = 1", "must be true or false"},
        {"boat.hull = 'lite'", "must be light or heavy"},
        {"\n\nboat.speed = 1,5", "boat.toml:3: 'boat.speed = 1,5' is not valid TOML"},
        {"boat.oars = 1\nboat.OARS = 2", "boat.toml:2: 'boat.oars' is given twice"},
        {"boat = {sinks = true, oars = 0}", "boat.toml: a boat that sinks needs oars"},
        {deep_key + "a = 1", "more than 16 dotted parts"},
        {std::string(detail::mebibyte + 1, '#'), "larger than the limit of 1 MiB"},
        {std::string("PK\3\4\0\0", 6), "not a text file"}};
    for (const auto& test : cases) {
        CHECK_THAT(refusal([&] { return boat_from(test.first); }), ContainsSubstring(test.second));
    }
    const TempFolder folder;
    CHECK_THAT(refusal([&] { return load_profile<BoatProfile>(folder.path()); }),
               ContainsSubstring("is a folder"));
    CHECK_THAT(refusal([&] { return load_profile<BoatProfile>(folder.path("gone.toml")); }),
               ContainsSubstring("gone.toml: cannot open it: No such file"));
}

TEST_CASE("overrides need no quotes, and the last one wins") {
    const BoatProfile boat = with_keys(
        BoatProfile{}, {"boat.speed=9", " boat.speed = .5 ", "boat.hull=heavy", "boat.sinks=true"});
    CHECK(boat.speed == 0.5F);
    CHECK(boat.hull == Hull::heavy);
    CHECK(boat.sinks);
    const auto refusal_of = [](const std::string& assignment) {
        return refusal([&] { return with_keys(BoatProfile{}, {assignment}); });
    };
    CHECK_THAT(refusal_of("boat.speed"), ContainsSubstring("must be key=value"));
    CHECK_THAT(refusal_of("boat.speed=fast"), ContainsSubstring("must be a number"));
    CHECK_THAT(refusal_of("boat.speed=1\nboat.oars=3"), ContainsSubstring("must be a number"));
    CHECK_THAT(refusal_of("bot.oars=1"), ContainsSubstring("did you mean 'boat.oars'"));
}

TEST_CASE("TOML lists and arrays of tables arrive flat and in the file's order") {
    const detail::TomlFile file("z = [1, 2.5]\n[[phase]]\nrtt = 40\n[[phase]]\nrtt = 200\n", "s");
    REQUIRE(file.entries().size() == 3);
    CHECK(file.numbers(file.entries()[0], 2, 0, 9) == std::vector<double>{1, 2.5});
    CHECK(file.entries()[2].key == "phase.1.rtt");
    CHECK(std::string(file.error(file.entries()[2], "is slow").what()) ==
          "s:5: phase.1.rtt is slow");
}

TEST_CASE("a script's row holds its input for its ticks") {
    const std::vector<CharacterInput> inputs = script_from(script);
    REQUIRE(inputs.size() == 3);
    CHECK(inputs[0] == inputs[1]);
    CHECK(inputs[0].move_y() == 1);
    CHECK(inputs[0].yaw() == 90);
    CHECK(inputs[0].buttons == 0);
    CHECK(inputs[2].move_x() == -0.5F);
    CHECK(inputs[2].buttons == (button::jump | button::dash));
    CHECK(script_from("ticks,move_x,move_y,yaw,pitch,buttons\n1,0,0,0,-45,\n")[0].pitch() == -45);
}

TEST_CASE("a script means the same however a spreadsheet or a person saved it") {
    std::vector<std::string> forms = saved_forms(script);
    const std::string reordered =
        "Note,Buttons,Yaw,Move Y,Move X,Ticks\n"
        "\"a \"\"b\"\",\nc\",,450,1,0,2.0\n,jump+dash,22.5,.25,-5e-1,+1\n";
    const std::string semicolons = replaced(script, ",", ";");
    forms.insert(forms.end(), {semicolons, "sep=;\n" + replaced(semicolons, ".", ","),
                               replaced(script, ",", "\t"), replaced(script, ",", " , "),
                               replaced(script, ",", "   "), replaced(script, "\n", ",,\n,,,,\n"),
                               "A run, with ticks and a dash\n\n" + script + "# done, \"at last\n",
                               replaced(script, "jump+dash", "\"Dash + JUMP\""),
                               replaced(script, "-0.5",
                                        "\"\xe2\x88\x92"
                                        "0,5\""),
                               reordered});
    for (const std::string& form : forms) {
        INFO(form);
        CHECK(script_from(form) == script_from(script));
    }
}

TEST_CASE("a wrong script is refused with its line and column") {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "run.csv: there is no header row"},
        {header, "run.csv: the script has no ticks"},
        {"ticks,move_x,move_y,buttons\n", "run.csv:1: the header has no column 'yaw'"},
        {"ticks,move_x,move_y,yaw,buttons,pich\n", "did you mean 'pitch'?"},
        {"ticks,move_x,move_y,yaw,buttons,YAW\n", "'YAW' twice"},
        {header + "\n1,0,nan,0,\n", "run.csv:3: move_y is 'nan'"},
        {header + "1,0,1", "run.csv:2: yaw is empty"},
        {header + "-1,0,0,0,\n", "ticks is '-1'"},
        {header + "1.5,0,0,0,\n", "whole number"},
        {header + "\"1,000\",0,0,0,\n", "thousands separator"},
        {header + "1,0,0,0,jmup\n", "buttons is 'jmup'"},
        {header + "1,0,5,0,5,0,jump\n", "the row has 7 cells"},
        {header + "1,0,0,0,\"jump\n", "a quote is never closed"},
        {header + "1,0,0,0,\n10000000,0,0,0,\n", "limit of 10000000 ticks"}};
    for (const auto& test : cases) {
        CHECK_THAT(refusal([&] { return script_from(test.first); }),
                   ContainsSubstring(test.second));
    }
}
