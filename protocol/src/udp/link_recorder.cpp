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

/// Takes them to be the next probes with no answer, give or take those that overtook each other,
/// and to have been as slow as the one before.
void mark_arrived(std::vector<Delay>& rows, std::size_t after, std::size_t count) {
    constexpr std::size_t overtaking = 3;
    count = std::min<std::size_t>(count, default_timeout / link_probe_period);
    const std::size_t end = std::min(rows.size(), after + 1 + count + overtaking);
    std::optional<Time> delay = rows[after].delay;
    for (std::size_t row = after - std::min(after, overtaking); row < end && count > 0; ++row) {
        count -= rows[row].delay ? 0 : 1;
        delay = rows[row].delay = rows[row].delay ? rows[row].delay : delay;
    }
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
    // A gap in the answers' count is probes that did arrive, and whose answers were lost.
    for (std::size_t index = 1; index < answers.size(); ++index) {
        const Heard& before = answers[index - 1];
        if (answers[index].count - before.count > 1) {
            mark_arrived(rows, before.probe.value_or(0), answers[index].count - before.count - 1);
        }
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
