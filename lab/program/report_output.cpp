#include "report_output.hpp"

#include <nlohmann/json.hpp>

#include <iostream>

namespace surefoot::lab_program {
namespace {

using Json = nlohmann::ordered_json;

Json to_json(const Report& report, detail::Source source) {
    Json json;
    for (const detail::Figure& figure : detail::figures()) {
        if (figure.is_measured_by(source)) {
            std::visit([&](auto member) { json[std::string(figure.name)] = report.*member; },
                       figure.member);
        }
    }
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

void print_failures(const Report& report) {
    if (!report.lost_bots.empty()) {
        const std::size_t others = report.lost_bots.size() - 1;
        std::cerr << "surefoot-lab: " << report.lost_bots.front()
                  << (others > 0 ? " (and " + std::to_string(others) + " more were lost)" : "")
                  << '\n';
    } else if (report.player_ticks == 0 && report.misses.empty()) {
        std::cerr << "surefoot-lab: " << detail::nothing_measured << '\n';
    }
    for (const std::string& miss : report.misses) {
        std::cerr << "surefoot-lab: missed a limit: " << miss << '\n';
    }
}

} // namespace surefoot::lab_program
