#pragma once

#include "chore.hpp"
#include "game_flags.hpp"
#include "os/file.hpp"

#include <atomic>
#include <memory>
#include <optional>

namespace surefoot::server_program {

/// Reads the profile on a thread of its own, when asked or when its file changes. A pipe or a dead
/// network disk can block that thread for ever, so nothing ever waits for it.
class ProfileReader {
public:
    /// A prepared profile, or else why there is none.
    struct Result {
        std::vector<std::byte> profile{};
        std::string refusal{};
    };

    /// With `watch`, a file whose stamp is not `known` is read.
    ProfileReader(const cli::ProfileFlags& source, bool watch, const os::FileStamp& known);
    ~ProfileReader();

    void request();
    /// Whether a request still waits for its turn.
    [[nodiscard]] bool is_requested() const;
    /// What has been read since the last call.
    std::optional<Result> take();
    /// For how long the thread has been inside the file system.
    [[nodiscard]] Time blocked_for(Time now) const;
    /// The stamp of the file that it last set out to read.
    [[nodiscard]] os::FileStamp stamp() const;
    /// It expires once the thread has ended.
    [[nodiscard]] std::weak_ptr<const void> life() const;

private:
    class Work;

    std::shared_ptr<Work> work_;
    Chore chore_;
};

} // namespace surefoot::server_program
