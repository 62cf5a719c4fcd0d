#include "recordings.hpp"

namespace surefoot::server_program {
namespace {

template <class Result> bool is_under_way(const std::future<Result>& work) {
    return work.valid() && work.wait_for(Time{}) != std::future_status::ready;
}

} // namespace

Recordings::Recordings(ServerCore& server, std::string path, Time span, Log& log)
    : server_(server), path_(std::move(path)), span_(span), log_(log) {
    begin(open());
}

Recordings::~Recordings() {
    // A file that has just been made gets a recording, however short: an empty one would not open.
    if (opening_.valid()) {
        take_opened();
    }
    server_.record({});
}

void Recordings::tend(Time now) {
    // To go on would be to wait for the disk.
    if (is_under_way(opening_) || is_under_way(closing_)) {
        return;
    }
    if (file_ && file_->has_failed()) {
        end();
    } else if (opening_.valid()) {
        next_file_due_ = now + span_;
        take_opened();
    } else if (!next_file_due_) {
        next_file_due_ = now + span_;
    } else if (span_ > Time{} && now >= *next_file_due_) {
        opening_ = std::async(std::launch::async, [this] { return open(); });
    }
}

std::unique_ptr<RecordingFile> Recordings::open() {
    return std::make_unique<RecordingFile>(path_, bytes_written_, log_);
}

void Recordings::take_opened() {
    try {
        begin(opening_.get());
    } catch (const std::exception& error) {
        log_.error(error.what());
    }
}

void Recordings::begin(std::unique_ptr<RecordingFile> file) {
    end();
    file_ = std::move(file);
    server_.record([&target = *file_](Bytes piece) { target.append(piece); });
}

void Recordings::end() {
    if (file_) {
        server_.record({});
        closing_ =
            std::async(std::launch::async, [file = std::move(file_)]() mutable { file.reset(); });
    }
}

} // namespace surefoot::server_program
