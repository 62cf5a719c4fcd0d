#pragma once

#include "chore.hpp"
#include "game_flags.hpp"
#include "log.hpp"

#include <surefoot/server.hpp>

#include <atomic>

namespace surefoot::server_program {

/// Reads the profile again on a thread of its own, and hands it to the server on the tick thread.
class LiveTuning {
public:
    /// With `watch`, a change to the profile's file asks for a reload.
    LiveTuning(cli::ProfileFlags source, const CharacterProfile& in_use, bool watch, Log& log);

    void request_reload();
    /// Retunes the server if a profile has been read since the last call.
    void deliver(Server<Character>& server);

    [[nodiscard]] std::uint64_t accepted() const { return accepted_; }
    [[nodiscard]] std::uint64_t refused() const { return refused_; }

private:
    /// Inode, size and the time of the last change; zeros for a file that is not there.
    using Stamp = std::array<std::int64_t, 4>;

    [[nodiscard]] Stamp stamp() const;
    bool file_has_changed();
    void read_if_due();
    void refuse(const std::exception& error);

    cli::ProfileFlags source_;
    bool watch_;
    Log& log_;
    CharacterProfile in_use_;
    std::uint64_t accepted_ = 0;
    std::atomic<std::uint64_t> refused_ = 0;
    std::atomic<bool> is_requested_ = false;
    Stamp stamp_read_;
    Stamp stamp_seen_;
    std::mutex mutex_;
    std::optional<CharacterProfile> fresh_;
    Chore reader_;
};

} // namespace surefoot::server_program
