#include "live_tuning.hpp"

#include <surefoot/error.hpp>

#include <utility>

namespace surefoot::server_program {
namespace {

constexpr std::chrono::seconds longest_read{2};
constexpr std::size_t max_blocked_readers = 8;

std::string changed_keys(const ProfileInfo& info, const void* before, const void* after) {
    std::string names;
    for (const KeyInfo& key : info.keys) {
        if (key.read(before) != key.read(after)) {
            names.append(names.empty() ? "" : ", ").append(key.name);
        }
    }
    return names;
}

} // namespace

LiveTuning::LiveTuning(cli::ProfileFlags source, std::vector<std::byte> in_use,
                       const os::FileStamp& stamp, bool watch, Log& log)
    : source_(std::move(source)), watch_(watch), log_(log), in_use_(std::move(in_use)),
      reader_(std::in_place, source_, watch, stamp) {}

void LiveTuning::request_reload() { reader_->request(); }

void LiveTuning::deliver(ServerCore& server, Time now) {
    if (std::optional<ProfileReader::Result> fresh = reader_->take()) {
        if (fresh->profile.empty()) {
            refuse(fresh->refusal);
        } else {
            retune(server, std::move(fresh->profile));
        }
    } else if (reader_->blocked_for(now) > longest_read) {
        replace_blocked_reader();
    }
}

void LiveTuning::replace_blocked_reader() {
    std::erase_if(blocked_, [](const auto& reader) { return reader.expired(); });
    if (blocked_.size() == max_blocked_readers) {
        if (!std::exchange(said_all_blocked_, true)) {
            refuse("every read of " + source_.profile + " blocks, so none is tried until one ends");
        }
        return;
    }
    said_all_blocked_ = false;
    refuse("reading " + source_.profile + " has blocked for " +
           std::to_string(longest_read.count()) + " s");
    blocked_.push_back(reader_->life());
    const os::FileStamp stamp = reader_->stamp();
    const bool is_requested = reader_->is_requested();
    reader_.emplace(source_, watch_, stamp);
    if (is_requested) {
        reader_->request();
    }
}

void LiveTuning::retune(ServerCore& server, std::vector<std::byte> profile) {
    const std::string changed = changed_keys(server.game().profile, in_use_.data(), profile.data());
    if (changed.empty()) {
        log_.info("the profile " + source_.profile + " is unchanged");
        return;
    }
    try {
        const Tick tick = server.raw_retune(profile.data());
        in_use_ = std::move(profile);
        ++accepted_;
        log_.info("everyone switches to the new profile at tick " + std::to_string(tick.number) +
                  ": " + changed);
    } catch (const BadInput& error) {
        refuse(error.what());
    }
}

void LiveTuning::refuse(const std::string& why) {
    ++refused_;
    log_.warning("the new profile was refused, and the old one stays: " + why);
}

} // namespace surefoot::server_program
