#include "visitor_log.hpp"

#include <algorithm>
#include <utility>

namespace surefoot::server_program {
namespace {

std::string describe(PlayerId player, const std::string& name, const char* role = "player ") {
    return role + std::to_string(static_cast<std::uint32_t>(player)) + " (" + name + ")";
}

} // namespace

void VisitorLog::joined(PlayerId player, const std::string& name) {
    write(comings_and_goings_, describe(player, name) + " joined");
}

void VisitorLog::left(PlayerId player, const std::string& name, std::string_view reason) {
    write(comings_and_goings_, describe(player, name) + " left: " + std::string(reason));
}

void VisitorLog::spectator(PlayerId id, const std::string& name, bool has_joined) {
    write(comings_and_goings_,
          describe(id, name, "spectator ") + (has_joined ? " joined" : " left"));
}

void VisitorLog::away(PlayerId player, const std::string& name, bool is_away) {
    write(comings_and_goings_,
          describe(player, name) + (is_away ? " timed out, and may come back" : " came back"));
}

void VisitorLog::refused(std::string_view reason) {
    write(refusals_, "a client did not join: " + std::string(reason));
}

void VisitorLog::rules_failed(std::string_view what) {
    write(rule_errors_, "the rules threw, and the game goes on: " + std::string(what),
          Severity::error);
}

void VisitorLog::second_passed(const UdpServerStats& network) {
    constexpr std::uint64_t seconds_between_summaries = 10;
    for (Ration* ration : {&comings_and_goings_, &refusals_, &rule_errors_}) {
        ration->left = std::min(ration->left + ration->per_second, ration->burst);
    }
    for (std::size_t kind = 0; kind < refusal_kinds; ++kind) {
        const std::uint64_t total = network.refused[kind];
        if (const std::uint64_t fresh = total - std::exchange(reported_refusals_[kind], total)) {
            write(refusals_, "refused " + std::to_string(fresh) + " request(s) to join: " +
                                 std::string(name_of(static_cast<Refusal>(kind))));
        }
    }
    if (++seconds_ % seconds_between_summaries == 0 && left_out_ > 0) {
        log_.warning(std::to_string(std::exchange(left_out_, 0)) +
                     " lines about clients were left out of the log");
    }
}

void VisitorLog::write(Ration& ration, const std::string& message, Severity severity) {
    if (ration.left > 0) {
        --ration.left;
        log_.write(severity, message);
    } else {
        ++left_out_;
    }
}

} // namespace surefoot::server_program
