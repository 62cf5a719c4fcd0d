#pragma once

#include "log.hpp"

#include <surefoot/game.hpp>
#include <surefoot/udp.hpp>

namespace surefoot::server_program {

/// The lines that strangers can cause. They are rationed, so that nobody can fill the disk or bury
/// the operator's own lines.
class VisitorLog {
public:
    explicit VisitorLog(Log& log) : log_(log) {}

    void joined(PlayerId player, const std::string& name);
    void left(PlayerId player, const std::string& name, std::string_view reason);
    void spectator(PlayerId id, const std::string& name, bool has_joined);
    void away(PlayerId player, const std::string& name, bool is_away);
    void refused(std::string_view reason);
    /// A hook threw, which a client may be able to cause at will.
    void rules_failed(std::string_view what);
    /// Call it once a second. It renews the rations, and reports the handshake's refusals and how
    /// many lines were left out.
    void second_passed(const UdpServerStats& network);

private:
    struct Ration {
        int burst;
        int per_second;
        int left = burst;
    };

    void write(Ration& ration, const std::string& message, Severity severity = Severity::info);

    Log& log_;
    Ration comings_and_goings_{200, 5};
    Ration refusals_{10, 1};
    Ration rule_errors_{10, 1};
    std::array<std::uint64_t, refusal_kinds> reported_refusals_{};
    std::uint64_t left_out_ = 0;
    std::uint64_t seconds_ = 0;
};

} // namespace surefoot::server_program
