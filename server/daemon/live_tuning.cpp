#include "live_tuning.hpp"

#include "game/schema.hpp"

#include <surefoot/error.hpp>

#include <utility>

#include <sys/stat.h>

namespace surefoot::server_program {
namespace {

constexpr Time watch_interval = std::chrono::milliseconds(200);
constexpr Time no_interval = std::chrono::hours(24);

std::string changed_keys(const CharacterProfile& before, const CharacterProfile& after) {
    std::string names;
    for (const KeyInfo& key : profile_info<CharacterProfile>().keys) {
        if (key.read(&before) != key.read(&after)) {
            names.append(names.empty() ? "" : ", ").append(key.name);
        }
    }
    return names;
}

} // namespace

LiveTuning::LiveTuning(cli::ProfileFlags source, const CharacterProfile& in_use, bool watch,
                       Log& log)
    : source_(std::move(source)), watch_(watch), log_(log), in_use_(in_use), stamp_read_(stamp()),
      stamp_seen_(stamp_read_),
      reader_(watch ? watch_interval : no_interval, [this] { read_if_due(); }) {}

void LiveTuning::request_reload() {
    is_requested_ = true;
    reader_.hurry();
}

void LiveTuning::deliver(Server<Character>& server) {
    std::unique_lock lock(mutex_);
    const std::optional<CharacterProfile> fresh = std::exchange(fresh_, std::nullopt);
    lock.unlock();
    if (!fresh) {
        return;
    }
    const std::string changed = changed_keys(in_use_, *fresh);
    if (changed.empty()) {
        log_.info("the profile " + source_.profile + " is unchanged");
        return;
    }
    try {
        const Tick tick = server.retune(*fresh);
        in_use_ = *fresh;
        ++accepted_;
        log_.info("everyone switches to the new profile at tick " + std::to_string(tick.number) +
                  ": " + changed);
    } catch (const BadInput& error) {
        refuse(error);
    }
}

LiveTuning::Stamp LiveTuning::stamp() const {
    struct stat file {};
    if (stat(source_.profile.c_str(), &file) != 0) {
        return {};
    }
    return {static_cast<std::int64_t>(file.st_ino), file.st_size, file.st_ctim.tv_sec,
            file.st_ctim.tv_nsec};
}

// Only once it has been still for an interval: an editor's half-written file may well parse.
bool LiveTuning::file_has_changed() {
    const Stamp now = stamp();
    const bool is_still = std::exchange(stamp_seen_, now) == now;
    return is_still && std::exchange(stamp_read_, now) != now;
}

void LiveTuning::read_if_due() {
    const bool has_changed = watch_ && file_has_changed();
    if (!is_requested_.exchange(false) && !has_changed) {
        return;
    }
    try {
        const CharacterProfile profile = source_.load();
        const std::lock_guard lock(mutex_);
        fresh_ = profile;
    } catch (const std::exception& error) {
        refuse(error);
    }
}

void LiveTuning::refuse(const std::exception& error) {
    ++refused_;
    log_.warning(std::string("the new profile was refused, and the old one stays: ") +
                 error.what());
}

} // namespace surefoot::server_program
