#include "wire/notice_stream.hpp"

namespace surefoot::detail {

void NoticeSender::acknowledge(std::uint16_t count) {
    const NoticeNumber arrived = unwrap16(count, first_) - first_;
    if (arrived <= 0 || arrived > std::ssize(waiting_)) {
        return;
    }
    const std::size_t gone = waiting_[arrived - 1].start + waiting_[arrived - 1].size;
    bytes_.erase(bytes_.begin(), bytes_.begin() + static_cast<std::ptrdiff_t>(gone));
    waiting_.erase(waiting_.begin(), waiting_.begin() + arrived);
    for (Waiting& notice : waiting_) {
        notice.start -= gone;
    }
    first_ += arrived;
}

void NoticeSender::write(SnapshotWriter& snapshot, NoticeLane lane, unsigned copies,
                         std::size_t end) {
    const NoticeNumber count = std::min(notice_window, std::ssize(waiting_));
    for (NoticeNumber index = 0; index < count && snapshot.size() < end; ++index) {
        Waiting& notice = waiting_[index];
        // One that waits behind a lost one has arrived if its last snapshot has.
        if (notice.copies >= copies && snapshot.has_news_of(notice.last_sent) &&
            (index == 0 || !snapshot.has_arrived(notice.last_sent))) {
            notice.copies = 0;
        }
        if (notice.copies >= copies) {
            continue;
        }
        if (!snapshot.add_notice(lane, first_ + index,
                                 Bytes(bytes_).subspan(notice.start, notice.size))) {
            break;
        }
        ++notice.copies;
        notice.last_sent = snapshot.sequence();
    }
}

} // namespace surefoot::detail
