#include "report_output.hpp"

#include <nlohmann/json.hpp>

#include <cmath>
#include <iostream>

namespace surefoot::lab_program {
namespace {

using Json = nlohmann::ordered_json;

void add_figures(Json& json, const Report& report, detail::Source source, bool of_one_player) {
    for (const detail::Figure& figure : detail::figures()) {
        if (figure.is_measured_by(source) && (figure.for_each_player || !of_one_player)) {
            std::visit([&](auto member) { json[std::string(figure.name)] = report.*member; },
                       figure.member);
        }
    }
}

Json to_json(const std::vector<GameCounter>& counters) {
    Json json = Json::object();
    for (const auto& [name, value] : counters) {
        const bool whole = std::abs(value) < 1e15 && value == std::floor(value);
        json[name] = whole ? Json(static_cast<std::int64_t>(value)) : Json(value);
    }
    return json;
}

Json to_json(const PlayerReport& one, detail::Source source) {
    const bool joined = one.player != PlayerId::none;
    Json json{{"bot", one.bot},
              {"player", joined ? Json(static_cast<std::uint32_t>(one.player)) : Json()}};
    add_figures(json, one.figures, source, true);
    return json;
}

Json to_json(const Report& report, detail::Source source) {
    Json json;
    add_figures(json, report, source, false);
    json["game"] = to_json(report.game);
    json["first_desync"] = report.first_desync ? Json(to_string(*report.first_desync)) : Json();
    json["lost_bots"] = report.lost_bots;
    json["misses"] = report.misses;
    json["final"] = Json::array();
    for (const FinalPosition& end : report.final) {
        json["final"].push_back({{"player", static_cast<std::uint32_t>(end.player)},
                                 {"predicted", {end.predicted.x, end.predicted.y, end.predicted.z}},
                                 {"predicted_tick", end.predicted_tick.number},
                                 {"server", {end.server.x, end.server.y, end.server.z}},
                                 {"server_tick", end.server_tick.number}});
    }
    json["each_player"] = Json::array();
    for (const PlayerReport& one : report.each_player) {
        json["each_player"].push_back(to_json(one, source));
    }
    return json;
}

} // namespace

void print_report(const Report& report, detail::Source source, bool json) {
    if (json) {
        std::cout << to_json(report, source).dump(-1, ' ', false, Json::error_handler_t::replace)
                  << '\n';
    } else {
        std::cout << detail::figure_table(report, source);
    }
}

void print_failures(const ProgramInfo& program, const Report& report) {
    if (!report.lost_bots.empty()) {
        const std::size_t others = report.lost_bots.size() - 1;
        warn(program,
             report.lost_bots.front() +
                 (others > 0 ? " (and " + std::to_string(others) + " more were lost)" : ""));
    } else if (report.player_ticks == 0 && report.misses.empty()) {
        warn(program, detail::nothing_measured);
    }
    for (const std::string& miss : report.misses) {
        warn(program, "missed a limit: " + miss);
    }
}

} // namespace surefoot::lab_program
