#include "files/csv_reader.hpp"
#include "files/words.hpp"
#include "link/trace_files/formats.hpp"

#include <surefoot/error.hpp>

#include <algorithm>
#include <cmath>
#include <map>

namespace surefoot::detail {
namespace {

/// Sequence numbers start again after this many.
constexpr std::int64_t sequence_span = 65536;

struct Reply {
    double sent_seconds = 0;
    double round_trip_ms = 0;
};

/// The number that follows `label`, if the line has one.
std::optional<double> number_after(std::string_view line, std::string_view label) {
    const std::size_t at = line.find(label);
    if (at == std::string_view::npos) {
        return std::nullopt;
    }
    line = trimmed(line.substr(at + label.size()));
    return parse_cell_number(line.substr(0, line.find_first_not_of("0123456789.,")));
}

class PingLog {
public:
    explicit PingLog(const std::string& path) : path_(path) {}

    std::optional<LinkTrace> read(std::string_view text) {
        bool mentions_pings = false;
        for (line_ = 1; !text.empty(); ++line_) {
            const std::string line = lower_case(take_until(text, '\n'));
            if (const auto sequence = number_after(line, "seq=")) {
                mentions_pings = true;
                read_reply(line, *sequence);
            }
        }
        if (mentions_pings && replies_.empty()) {
            throw BadInput(path_ + ": the ping log has no replies");
        }
        return mentions_pings ? std::optional(trace()) : std::nullopt;
    }

private:
    /// A line with no time reports an error or a wait, and leaves its number missing.
    void read_reply(std::string_view line, double sequence) {
        const bool under = line.find("time<") != std::string_view::npos;
        if (!under && line.find("time=") == std::string_view::npos) {
            return;
        }
        const auto round_trip_ms = number_after(line, under ? "time<" : "time=");
        const auto stamp = number_after(line, "[");
        if (!stamp) {
            throw error("the reply has no time stamp; record the log with ping -D");
        }
        if (!round_trip_ms || *round_trip_ms > longest_delay_ms ||
            line.find("ms", line.find(under ? "time<" : "time=")) == std::string_view::npos) {
            throw error("the reply's time must be a number of ms, up to " +
                        number_text(longest_delay_ms));
        }
        if (sequence >= sequence_span || sequence != std::floor(sequence)) {
            throw error("the reply's sequence number must be a whole number below 65536");
        }
        add({*stamp - *round_trip_ms / 1000, *round_trip_ms}, static_cast<std::int64_t>(sequence));
    }

    void add(const Reply& reply, std::int64_t sequence) {
        if (!replies_.empty()) {
            const auto& [newest, newest_reply] = *replies_.rbegin();
            const std::int64_t lowest = newest - sequence_span / 2;
            sequence =
                lowest + ((sequence - lowest) % sequence_span + sequence_span) % sequence_span;
            // Time stamps are only about right, as ping prints a reply a little after it came.
            constexpr double slack_seconds = 1;
            const double later = reply.sent_seconds - newest_reply.sent_seconds;
            if (sequence > newest ? later < -slack_seconds : later > slack_seconds) {
                throw error(
                    "the time or the sequence number goes back; a log holds one run of ping");
            }
            if (std::abs(reply.sent_seconds - replies_.begin()->second.sent_seconds) * 1000 >
                    longest_trace_ms ||
                sequence - replies_.begin()->first > max_pings) {
                throw error("the log is longer than the limit of 30 days or " +
                            std::to_string(max_pings) + " pings");
            }
        }
        replies_.try_emplace(sequence, reply);
    }

    /// A ping cannot tell the ways apart, so each gets half the delay and every other run of
    /// losses.
    [[nodiscard]] LinkTrace trace() const {
        std::vector<LinkTrace::Delay> up;
        std::vector<LinkTrace::Delay> down;
        const double start = replies_.begin()->second.sent_seconds;
        std::int64_t last = replies_.begin()->first - 1;
        bool loses_up = true;
        for (const auto& [sequence, reply] : replies_) {
            const Time before = up.empty() ? Time{} : up.back().from;
            const Time sent = std::max(before, from_seconds(reply.sent_seconds - start));
            const std::optional<Time> half = from_milliseconds(reply.round_trip_ms / 2);
            for (std::int64_t lost = last + 1; lost < sequence; ++lost) {
                const Time from = before + (sent - before) / (sequence - last) * (lost - last);
                up.push_back({from, loses_up ? std::nullopt : half});
                down.push_back({from, loses_up ? half : std::nullopt});
            }
            loses_up = loses_up == (sequence == last + 1);
            up.push_back({sent, half});
            down.push_back({sent, half});
            last = sequence;
        }
        return {way_of(std::move(up)), way_of(std::move(down))};
    }

    [[nodiscard]] BadInput error(const std::string& why) const {
        return BadInput{path_ + ':' + std::to_string(line_) + ": " + why};
    }

    static constexpr std::int64_t max_pings = 10'000'000;

    const std::string& path_;
    int line_ = 0;
    std::map<std::int64_t, Reply> replies_;
};

} // namespace

std::optional<LinkTrace> read_ping_log(std::string_view text, const std::string& path) {
    return PingLog(path).read(text);
}

} // namespace surefoot::detail
