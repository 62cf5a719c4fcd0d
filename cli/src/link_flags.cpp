#include <surefoot/link_flags.hpp>

namespace surefoot::cli {

void LinkFlags::declare(Flags flags) {
    flags.add("--rtt", link.rtt_ms, 0, 5000, "Simulated round trip, in ms");
    flags.add("--jitter", link.jitter_ms, 0, 2000,
              "Each packet is early or late by up to this many ms");
    flags.add("--loss", link.loss_percent, 0, 100, "Percent of packets lost, each way");
    flags.add("--burst", link.burst, 1, 1000, "Mean length of a run of losses");
    flags.add("--duplicate", link.duplicate_percent, 0, 100, "Percent of packets sent twice");
    flags.add("--seed", seed, "Seeds everything that is random");
}

} // namespace surefoot::cli
