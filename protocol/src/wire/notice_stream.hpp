#pragma once

// Carries numbered notices inside snapshots. That is quicker than the reliable channel, because a
// notice is repeated before it is known to be lost, as often as the link's loss calls for.

#include "wire/snapshot_writer.hpp"

#include <map>

namespace surefoot::detail {

/// Only so many notices past the first that is unacknowledged are sent.
inline constexpr NoticeNumber notice_window = 4096;

class NoticeSender {
public:
    /// Queues what `encode(Blob&)` appends, with the header that it returns.
    template <class Encode> void add(Encode encode) {
        const std::size_t start = bytes_.size();
        const NoticeHeader header = encode(bytes_);
        waiting_.push_back({header, start, bytes_.size() - start});
    }
    /// The client has every notice before the one with these low bits.
    void acknowledge(std::uint16_t count);
    /// Adds those that are due, up to a snapshot of `end` bytes but at least one. Each goes in so
    /// many snapshots in a row, and again if those turn out to be lost.
    void write(SnapshotWriter& snapshot, unsigned copies, std::size_t end);

    /// The memory that unacknowledged notices take.
    [[nodiscard]] std::size_t backlog() const {
        return bytes_.size() + waiting_.size() * sizeof(Waiting);
    }

private:
    struct Waiting {
        NoticeHeader header;
        std::size_t start = 0;
        std::size_t size = 0;
        Sequence last_sent = 0;
        unsigned copies = 0;
    };

    /// The number of the first that is not acknowledged, and how many before it are still here.
    NoticeNumber first_ = 0;
    NoticeNumber acknowledged_ = 0;
    std::vector<Waiting> waiting_;
    Blob bytes_;
};

class NoticeReceiver {
public:
    /// Takes one notice, and calls `deliver(NoticeHeader, Bytes)` for each that is now next in
    /// order.
    template <class Deliver>
    void receive(const HeardNotice& notice, Sequence snapshot, Deliver deliver) {
        const NoticeNumber number = unwrap16(notice.number, count_);
        last_heard_ = std::max(last_heard_.value_or(snapshot), snapshot);
        if (number > count_ && number < count_ + notice_window) {
            early_.try_emplace(number, notice.header, Blob(notice.body.begin(), notice.body.end()));
        } else if (number == count_) {
            ++count_;
            deliver(notice.header, notice.body);
            while (!early_.empty() && early_.begin()->first == count_) {
                ++count_;
                const auto early = early_.extract(early_.begin());
                deliver(early.mapped().first, Bytes(early.mapped().second));
            }
        }
    }

    /// What to tell the server, for a while after each snapshot that had a notice. If that is lost
    /// every time, the server sends one again.
    [[nodiscard]] std::optional<std::uint16_t> acknowledgement(Sequence newest) const {
        constexpr Sequence repeats = 8;
        return last_heard_ > newest - repeats ? std::optional(static_cast<std::uint16_t>(count_))
                                              : std::nullopt;
    }

private:
    NoticeNumber count_ = 0;
    std::map<NoticeNumber, std::pair<NoticeHeader, Blob>> early_;
    std::optional<Sequence> last_heard_;
};

} // namespace surefoot::detail
