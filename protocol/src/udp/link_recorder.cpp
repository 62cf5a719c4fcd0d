#include "udp/link_recorder.hpp"

#include "link/link_trace.hpp"

#include <algorithm>
#include <cmath>

namespace surefoot::detail {
namespace {

using Heard = LinkRecorder::Heard;
using Delay = LinkTrace::Delay;

constexpr std::size_t max_probes = std::chrono::hours(6) / link_probe_period;

/// Turns the server's clock into the client's. The quickest round trip of each half minute is
/// taken to have been as long each way, which also follows clocks that drift apart.
class ClockMap {
public:
    ClockMap(const std::vector<Heard>& answers, const std::vector<Time>& probes) {
        constexpr std::size_t span = std::chrono::seconds(30) / link_probe_period;
        const auto round_trip = [&](const Heard& answer) {
            return answer.arrived - probes[answer.probe.value_or(0)];
        };
        const std::size_t spans = std::max<std::size_t>(answers.size() / span, 1);
        for (std::size_t index = 0; index < spans; ++index) {
            const Heard& quickest = *std::min_element(
                answers.begin() + static_cast<std::ptrdiff_t>(index * answers.size() / spans),
                answers.begin() + static_cast<std::ptrdiff_t>((index + 1) * answers.size() / spans),
                [&](const Heard& a, const Heard& b) { return round_trip(a) < round_trip(b); });
            if (anchors_.empty() || quickest.sent > anchors_.back().server) {
                anchors_.push_back(
                    {quickest.sent, quickest.arrived - round_trip(quickest) / 2 - quickest.sent});
            }
        }
    }

    [[nodiscard]] Time to_client(Time server) const {
        const auto after = std::partition_point(anchors_.begin(), anchors_.end(),
                                                [&](Anchor one) { return one.server <= server; });
        if (after == anchors_.begin() || after == anchors_.end()) {
            return server + (after == anchors_.end() ? anchors_.back() : *after).offset;
        }
        const Anchor& before = *std::prev(after);
        const double share =
            to_seconds(server - before.server) / to_seconds(after->server - before.server);
        return server + before.offset +
               from_seconds(to_seconds(after->offset - before.offset) * share);
    }

private:
    struct Anchor {
        Time server;
        Time offset;
    };

    std::vector<Anchor> anchors_;
};

std::vector<Heard> in_order_sent(std::vector<Heard> reports) {
    std::stable_sort(reports.begin(), reports.end(),
                     [](const Heard& a, const Heard& b) { return a.count < b.count; });
    return reports;
}

std::vector<Delay> way_up(const std::vector<Heard>& answers, const std::vector<Time>& probes,
                          const ClockMap& clocks) {
    std::vector<Delay> rows;
    for (const Heard& answer : answers) {
        const std::size_t probe = answer.probe.value_or(0);
        while (rows.size() <= probe) {
            rows.push_back({probes[rows.size()], std::nullopt});
        }
        rows[probe].delay = std::max(clocks.to_client(answer.sent) - probes[probe], Time{});
    }
    // A gap in the answers' count is a probe that did arrive, and whose answer was lost. It is
    // taken to be the next one with no answer, give or take those that overtook each other.
    constexpr std::size_t overtaking = 4;
    std::size_t next = 0;
    std::uint32_t expected = 0;
    const Heard* last = &answers.front();
    for (const Heard& answer : answers) {
        const std::size_t probe = last->probe.value_or(0);
        next = std::max(next, probe - std::min(probe, overtaking));
        for (std::uint32_t lost = answer.count - std::min(expected, answer.count);
             lost > 0 && next < rows.size(); ++next) {
            if (!rows[next].delay) {
                rows[next].delay = rows[probe].delay;
                --lost;
            }
        }
        expected = answer.count + 1;
        last = &answer;
    }
    return rows;
}

std::vector<Delay> way_down(const std::vector<Heard>& beacons, const ClockMap& clocks) {
    std::vector<Delay> rows;
    const Heard* last = nullptr;
    for (const Heard& beacon : beacons) {
        const Time sent = clocks.to_client(beacon.sent);
        if (last != nullptr && beacon.count > last->count + 1) {
            const Time before = rows.back().from;
            rows.push_back({before + (sent - before) / (beacon.count - last->count), std::nullopt});
        }
        rows.push_back({sent, std::max(beacon.arrived - sent, Time{})});
        last = &beacon;
    }
    return rows;
}

/// In milliseconds, to one decimal.
std::string cell(std::optional<Time> time) {
    const long long tenths = std::llround(to_seconds(time.value_or(Time{})) * 1e4);
    return time ? std::to_string(tenths / 10) + '.' + std::to_string(tenths % 10) : "";
}

} // namespace

std::optional<Buffer> LinkRecorder::probe(Time now) {
    if (probes_.size() >= max_probes || !timer_.is_due(now)) {
        return std::nullopt;
    }
    probes_.push_back(now);
    return encode_link_probe(static_cast<std::uint32_t>(probes_.size() - 1));
}

void LinkRecorder::hear(Bytes report, Time now) {
    const std::optional<LinkReport> heard = decode_link_report(report);
    if (heard && heard->probe.value_or(0) < probes_.size()) {
        std::vector<Heard>& list = heard->probe ? answers_ : beacons_;
        if (list.size() < max_probes) {
            list.push_back({*heard, now});
        }
    }
}

std::string LinkRecorder::csv() const {
    if (answers_.empty() || beacons_.empty()) {
        return "";
    }
    const std::vector<Heard> answers = in_order_sent(answers_);
    const ClockMap clocks(answers, probes_);
    const std::vector<Delay> down = way_down(in_order_sent(beacons_), clocks);
    auto beacon = down.begin();
    std::string text = "ms,up_ms,down_ms\n";
    for (const Delay& up : way_up(answers, probes_, clocks)) {
        // Probes and beacons have one period, so the nearest beacon is each one in turn.
        while (std::next(beacon) != down.end() &&
               std::next(beacon)->from <= up.from + link_probe_period / 2) {
            ++beacon;
        }
        text += cell(up.from - probes_.front()) + ',' + cell(up.delay) + ',' + cell(beacon->delay) +
                '\n';
    }
    return text;
}

} // namespace surefoot::detail
