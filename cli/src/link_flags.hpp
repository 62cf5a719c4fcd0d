#pragma once

#include <surefoot/flags.hpp>
#include <surefoot/udp.hpp>

#include <string>
#include <vector>

namespace surefoot::cli {

/// The flags that put a simulated link on a connection: `--rtt`, `--link-trace` and the rest.
struct LinkFlags {
    /// What the flags set. `load_link` and `load_timeline` put them together.
    Link link;
    std::uint64_t seed = 1;
    std::string bandwidth{};
    std::string trace_path{};
    std::vector<std::string> stalls{};
    /// How many players get the link, from the first one on.
    int lagged = 1'000'000'000;
    std::string record_path{};

    /// Adds all but `--record-link`.
    void declare(Flags flags);
    /// Adds `--record-link`.
    void declare_recording(Flags flags);

    /// These throw `BadInput` for a bad flag or file.
    [[nodiscard]] Link load_link() const;
    [[nodiscard]] LinkTimeline load_timeline() const;

    /// Gives one client the link, and has it record if that was asked for. Throws `BadInput`, also
    /// if the recording could not be written.
    void apply(UdpClientOptions& options) const;
    /// Writes the file of `--record-link`, if that was given and the server has answered. Call it
    /// before the client goes. Throws `Error` if it cannot be written.
    void save_recording(const UdpClient& client) const;
};

} // namespace surefoot::cli
