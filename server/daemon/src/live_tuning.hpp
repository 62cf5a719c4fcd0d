#pragma once

#include "log.hpp"
#include "profile_reader.hpp"

#include <surefoot/server.hpp>

namespace surefoot::server_program {

/// Has the profile read again, and hands it to the server. It belongs to the tick thread.
class LiveTuning {
public:
    /// `in_use` was read from a file with this stamp. With `watch`, a change to it asks for a
    /// reload.
    LiveTuning(cli::ProfileFlags source, std::vector<std::byte> in_use, const os::FileStamp& stamp,
               bool watch, Log& log);

    void request_reload();
    /// Retunes the server if a profile has been read since the last call.
    void deliver(ServerCore& server, Time now);

    [[nodiscard]] std::uint64_t accepted() const { return accepted_; }
    [[nodiscard]] std::uint64_t refused() const { return refused_; }

private:
    void replace_blocked_reader();
    void retune(ServerCore& server, std::vector<std::byte> profile);
    void refuse(const std::string& why);

    cli::ProfileFlags source_;
    bool watch_;
    Log& log_;
    std::vector<std::byte> in_use_;
    std::uint64_t accepted_ = 0;
    std::uint64_t refused_ = 0;
    std::optional<ProfileReader> reader_;
    /// The readers that were left behind and are still blocked.
    std::vector<std::weak_ptr<const void>> blocked_;
    bool said_all_blocked_ = false;
};

} // namespace surefoot::server_program
