#include "commands.hpp"
#include "files/words.hpp"
#include "game_flags.hpp"
#include "trace_rows.hpp"

#include <nlohmann/json.hpp>

#include <iostream>

namespace surefoot::lab_program {
namespace {

using Json = nlohmann::ordered_json;

struct LevelReportFlags {
    cli::LevelFlags level;
    bool json = false;
};

double area_of(const std::vector<Triangle>& triangles) {
    double area = 0;
    for (const Triangle& face : triangles) {
        area += length(cross(face.b - face.a, face.c - face.a)) / 2;
    }
    return area;
}

/// Without the digits that a float gains on becoming a double.
double tidy(double number) { return std::round(number * 1e6) / 1e6 + 0.0; }

template <class Vector> Json triple(Vector v) { return {tidy(v.x), tidy(v.y), tidy(v.z)}; }

Json describe(const Level& level) {
    const LevelData& data = level.data();
    std::size_t triangles = data.triangles.size();
    double area = area_of(data.triangles);
    Json platforms = Json::array();
    for (const Platform& platform : data.platforms) {
        triangles += platform.triangles.size();
        area += area_of(platform.triangles);
        platforms.push_back({{"name", platform.name},
                             {"loops", platform.loops},
                             {"seconds", tidy(platform.keyframes.back().seconds)}});
    }
    Json spawns = Json::array();
    for (const Spawn& spawn : data.spawns) {
        spawns.push_back(triple(spawn.position));
    }
    return {{"triangles", triangles},
            {"area", tidy(area)},
            {"min", triple(level.bounds().min)},
            {"max", triple(level.bounds().max)},
            {"spawns", spawns.size()},
            {"spawn_points", spawns},
            {"platforms", platforms},
            {"jump_pads", data.jump_pads.size()},
            {"hash", hash_text(level.hash())}};
}

void print_text(const Json& report) {
    std::cout << "triangles  " << report["triangles"] << "\narea       " << report["area"]
              << " m2\nmin        " << report["min"] << "\nmax        " << report["max"]
              << "\nspawns     " << report["spawns"] << ", the first at "
              << report["spawn_points"][0] << "\njump pads  " << report["jump_pads"] << '\n';
    for (const Json& platform : report["platforms"]) {
        std::cout << "platform   " << detail::in_quotes(platform["name"].get<std::string>())
                  << (platform["loops"] ? " loops every " : " waits for the server, then runs ")
                  << platform["seconds"] << " s\n";
    }
    std::cout << "hash       " << report["hash"].get<std::string>() << '\n';
}

int report_level(const LevelReportFlags& flags) {
    const Json report = describe(*flags.level.load());
    if (flags.json) {
        std::cout << report.dump(-1, ' ', false, Json::error_handler_t::replace) << '\n';
    } else {
        print_text(report);
    }
    return 0;
}

} // namespace

void add_level_command(cli::Flags commands, const ProgramInfo& program) {
    cli::Flags command = commands.command("level", "Loads a level and reports what it holds");
    const auto flags =
        std::make_shared<LevelReportFlags>(LevelReportFlags{cli::LevelFlags(program)});
    flags->level.declare(command);
    command.add("--json", flags->json, "Prints one JSON object");
    command.on_run([flags] { return report_level(*flags); });
}

} // namespace surefoot::lab_program
