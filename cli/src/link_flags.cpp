#include "link_flags.hpp"

#include "files/words.hpp"
#include "link/link_settings.hpp"
#include "link/link_trace.hpp"
#include "output_file.hpp"

#include <surefoot/error.hpp>

#include <algorithm>

namespace surefoot::cli {

using namespace detail;

void LinkFlags::declare(Flags flags) {
    for (const LinkKey& key : link_keys) {
        flags.add(key.flag(), link.*key.member, key.min, key.max, std::string(key.help));
    }
    flags.add("--bandwidth", bandwidth, "UP,DOWN in kbit/s, with a queue; 0 is no limit");
    flags.add("--link-trace", trace_path,
              "Plays a recorded link: a CSV file, a log of ping -D, or a Mahimahi pair's stem");
    flags.add("--stall", stalls,
              "START,SECONDS,up|down|both: holds packets back, then delivers; may be repeated");
    flags.add("--lagged", lagged, 0, 1'000'000,
              "Only the first N players get the link; the rest have a clean 30 ms");
    flags.add("--seed", seed, "Seeds everything that is random");
}

void LinkFlags::declare_recording(Flags flags) {
    flags.add("--record-link", record_path,
              "Writes what the link did to this CSV file, for --link-trace");
}

Link LinkFlags::load_link() const {
    Link loaded = link;
    if (!bandwidth.empty()) {
        std::string_view rest = bandwidth;
        const double up = parse_number(trimmed(take_until(rest, ','))).value_or(-1);
        const double down = parse_number(trimmed(rest)).value_or(-1);
        if (std::min(up, down) < 0 || std::max(up, down) > max_kbit_s) {
            throw BadInput("--bandwidth is " + in_quotes(bandwidth) +
                           ", but must be the kbit/s up and down, as in 500,8000");
        }
        loaded.up_kbit_s = up;
        loaded.down_kbit_s = down;
    }
    check_link(loaded);
    return loaded;
}

LinkTimeline LinkFlags::load_timeline() const {
    LinkTimeline timeline{.trace_start = trace_start(seed, 0)};
    for (const std::string& stall : stalls) {
        timeline.stalls.push_back(parse_span("--stall", stall));
    }
    if (!trace_path.empty()) {
        timeline.trace = load_link_trace(trace_path);
    }
    return timeline;
}

void LinkFlags::apply(UdpClientOptions& options) const {
    options.link = load_link();
    options.timeline = load_timeline();
    if (lagged == 0) {
        options.link = clean_link;
        options.timeline = {};
    }
    options.seed = seed;
    options.record_link = OutputFile::if_named(record_path).has_value();
}

void LinkFlags::save_recording(const UdpClient& client) const {
    if (const std::string csv = client.recorded_link(); !record_path.empty() && !csv.empty()) {
        OutputFile(record_path).write(csv);
    }
}

} // namespace surefoot::cli
