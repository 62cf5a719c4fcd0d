#include "link/link_settings.hpp"

#include "files/words.hpp"

#include <surefoot/error.hpp>

#include <algorithm>

namespace surefoot::detail {
namespace {

constexpr int longest_seconds = 1'000'000'000;

void check_range(const char* name, double value, int min, int max) {
    if (!(value >= min && value <= max)) {
        throw BadInput(std::string("a link's ") + name + " must be from " + std::to_string(min) +
                       " to " + std::to_string(max));
    }
}

} // namespace

std::string LinkKey::flag() const {
    std::string dashed(name);
    std::replace(dashed.begin(), dashed.end(), '_', '-');
    return "--" + dashed;
}

void check_link(const Link& link) {
    constexpr int longest_ms = 600'000;
    check_range("rtt_ms", link.rtt_ms, 0, longest_ms);
    check_range("jitter_ms", link.jitter_ms, 0, longest_ms);
    check_range("loss_percent", link.loss_percent, 0, 100);
    check_range("burst", link.burst, 1, 1'000'000);
    check_range("duplicate_percent", link.duplicate_percent, 0, 100);
    check_range("queue_ms", link.queue_ms, 0, longest_ms);
    for (const double ms :
         {link.up_delay_ms, link.down_delay_ms, link.up_jitter_ms, link.down_jitter_ms}) {
        check_range("delay or jitter of one way", ms, 0, longest_ms);
    }
    for (const double percent : {link.up_loss_percent, link.down_loss_percent}) {
        check_range("loss of one way", percent, 0, 100);
    }
    for (const double kbit_s : {link.up_kbit_s, link.down_kbit_s}) {
        check_range("bandwidth in kbit/s, unless it is 0,", kbit_s == 0 ? 1 : kbit_s, 1,
                    static_cast<int>(max_kbit_s));
    }
}

void check_timeline(const LinkTimeline& timeline) {
    check_range("trace_start", timeline.trace_start, 0, 1);
    for (const Stall& stall : timeline.stalls) {
        check_range("start of a stall", stall.at, -longest_seconds, longest_seconds);
        check_range("length of a stall", stall.seconds, 0, longest_seconds);
    }
}

bool parse_ways(std::string_view word, bool& up, bool& down) {
    const std::string lower = lower_case(word);
    up = lower == "up" || lower == "both";
    down = lower == "down" || lower == "both";
    return up || down;
}

Stall parse_span(std::string_view flag, std::string_view text) {
    std::string_view rest = text;
    Stall span;
    span.at = parse_number(trimmed(take_until(rest, ','))).value_or(-1);
    span.seconds = parse_number(trimmed(take_until(rest, ','))).value_or(0);
    if (span.at < 0 || span.seconds <= 0 || std::max(span.at, span.seconds) > longest_seconds ||
        !parse_ways(trimmed(rest), span.up, span.down)) {
        throw BadInput(std::string(flag) + " is " + in_quotes(text) +
                       ", but must be a start, a length and up, down or both, as in 5,1.5,up");
    }
    return span;
}

} // namespace surefoot::detail
