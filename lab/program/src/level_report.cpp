#include "commands.hpp"
#include "files/words.hpp"
#include "game_flags.hpp"
#include "trace_rows.hpp"

#include <surefoot/world.hpp>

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

Json describe(const LevelProperties& properties) {
    Json described = Json::object();
    for (const auto& property : properties) {
        Json& value = described[property.first];
        std::visit([&](const auto& held) { value = held; }, property.second);
        constexpr double largest_whole = 1e15;
        if (const double number = properties.number(property.first).value_or(0.5);
            number == std::floor(number) && std::abs(number) < largest_whole) {
            value = static_cast<std::int64_t>(number);
        }
    }
    return described;
}

/// A marker or a volume, with platforms at their start.
template <class Thing> Json describe(const Thing& thing, const World& world) {
    const Pose pose = world.pose_of(thing, Tick{});
    return {{"name", thing.name},
            {"position", triple(pose.position)},
            {"yaw", std::round(yaw_of(pose.rotation({0, 0, -1})) * 1e3) / 1e3 + 0.0},
            {"properties", describe(thing.properties)}};
}

Json describe(const World& world) {
    const Level& level = world.level();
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
    Json markers = Json::array();
    for (const LevelMarker& marker : data.markers) {
        markers.push_back(describe(marker, world));
    }
    Json volumes = Json::array();
    for (const LevelVolume& volume : data.volumes) {
        volumes.push_back(describe(volume, world));
        volumes.back()["kind"] = volume.kind;
        volumes.back()["size"] = triple(volume.box.max - volume.box.min);
    }
    return {{"triangles", triangles},
            {"area", tidy(area)},
            {"min", triple(level.bounds().min)},
            {"max", triple(level.bounds().max)},
            {"spawns", spawns.size()},
            {"spawn_points", spawns},
            {"platforms", platforms},
            {"jump_pads", data.jump_pads.size()},
            {"markers", markers},
            {"volumes", volumes},
            {"hash", hash_text(level.hash())}};
}

std::string one_line(const Json& value) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

void print_place(const std::string& heading, const Json& place) {
    std::cout << heading << detail::in_quotes(place["name"].get<std::string>()) << " at "
              << place["position"]
              << (place["properties"].empty() ? "" : " with " + one_line(place["properties"]))
              << '\n';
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
    for (const Json& marker : report["markers"]) {
        print_place("marker     ", marker);
    }
    for (const Json& volume : report["volumes"]) {
        print_place("volume     " + detail::in_quotes(volume["kind"].get<std::string>()) +
                        " named ",
                    volume);
    }
    std::cout << "hash       " << report["hash"].get<std::string>() << '\n';
}

int report_level(const LevelReportFlags& flags) {
    const Json report = describe(World(flags.level.load(), 1));
    if (flags.json) {
        std::cout << one_line(report) << '\n';
    } else {
        print_text(report);
    }
    return 0;
}

} // namespace

void add_level_command(cli::Command commands, const ProgramInfo& program) {
    cli::Command command = commands.command("level", "Loads a level and reports what it holds");
    const auto flags =
        std::make_shared<LevelReportFlags>(LevelReportFlags{cli::LevelFlags(program)});
    flags->level.declare(command);
    command.add("--json", flags->json, "Prints one JSON object");
    command.on_run([flags] { return report_level(*flags); });
}

} // namespace surefoot::lab_program
