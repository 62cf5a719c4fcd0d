#include "predictor/predictor.hpp"

#include "wire/level_codec.hpp"
#include "wire/text.hpp"

#include <surefoot/error.hpp>

namespace surefoot::detail {
namespace {

/// Names, scheduled profiles and platform runs that a server may make a client hold, each.
constexpr std::size_t max_held = 8 * max_players;

void require(bool holds, const std::string& otherwise) {
    if (!holds) {
        throw BadInput(otherwise);
    }
}

} // namespace

Predictor::Predictor(ClientCore& client, Transport& transport)
    : client_(client), game_(client.game_), transport_(transport), layout_(game_) {}

void Predictor::update(Time now, const RawInputSource& source) {
    prefetch_object(*this);
    now_ = now;
    if (play_ && !ended_) {
        prefetch_start<1088>(*play_); // up to the newest inputs of its packet
        prefetch_object(*venue_);
        prefetch_object(*snapshots_);
        play_->begin_update(now);
    }
    // Polled even at the end, because a transport repeats its farewell.
    transport_.poll(now, *this);
    if (play_ && server_ && !ended_) {
        if (const Bytes packet = play_->end_update(source); !packet.empty()) {
            transport_.send(*server_, Delivery::unreliable, packet);
        }
        report_events();
    }
    forget_the_past();
    transport_.flush();
}

void Predictor::connected(PeerId peer, std::string_view /*identity*/) {
    server_ = peer;
    if (ended_) {
        transport_.disconnect(peer, reason_);
        return;
    }
    send(Hello{protocol_version, std::string(game_.name), game_.version, layout_hash(game_),
               printable(client_.options_.name, max_name_bytes)});
}

void Predictor::disconnected(PeerId /*peer*/, std::string_view reason) {
    server_.reset();
    leave(reason);
}

void Predictor::leave(std::string_view reason) {
    if (ended_) {
        return;
    }
    ended_ = true;
    reason_ = printable(reason, max_reason_bytes);
    if (server_) {
        transport_.disconnect(*server_, reason_);
    }
}

void Predictor::send(const Message& message) {
    if (server_ && !ended_) {
        transport_.send(*server_, Delivery::reliable, encode_message(message));
    }
}

void Predictor::received(PeerId /*peer*/, Delivery delivery, Bytes packet) {
    if (ended_) {
        return;
    }
    if (delivery == Delivery::unreliable) {
        hear_snapshot(packet);
        return;
    }
    const std::optional<Message> message = decode_message(packet);
    if (!message) {
        ++stats_.malformed_packets;
    } else if (const auto* for_game = std::get_if<GameMessage>(&*message)) {
        hear(*for_game); // outside the try block, since what a hook throws is the game's affair
    } else {
        try {
            std::visit([this](const auto& content) { this->hear(content); }, *message);
        } catch (const BadInput& fault) {
            leave(std::string("cannot play on this server: ") + fault.what());
        }
    }
}

void Predictor::hear(const Welcome& welcome) {
    const Blob profile = profile_from(game_.profile, welcome.profile);
    const int tick_rate = game_.profile.tuning(profile.data()).tick_rate;
    require(welcome.seats <= 2 * max_visible && welcome.grace_ticks <= tick_rate &&
                welcome.snapshot_rate >= 1 && welcome.snapshot_rate <= tick_rate,
            "its settings are out of range");
    require(welcome.level_bytes <= client_.options_.max_level_bytes,
            "its level has " + std::to_string(welcome.level_bytes) + " bytes, and the limit is " +
                std::to_string(client_.options_.max_level_bytes));
    id_ = welcome.player;
    play_.reset();
    snapshots_.reset();
    venue_.reset();
    download_ = std::make_unique<Download>(Download{welcome, ProfileSchedule(profile)});
    const std::shared_ptr<LevelCache>& cache = client_.options_.level_cache;
    if (cache && cache->level && cache->level->hash() == welcome.level_hash) {
        enter(cache->level);
    } else {
        send(LevelStatus{welcome.epoch, false});
    }
}

void Predictor::hear(const LevelChunk& chunk) {
    require(download_ &&
                download_->level.size() + chunk.bytes.size() <= download_->welcome.level_bytes,
            "it sent more of a level than it announced");
    Blob& bytes = download_->level;
    bytes.insert(bytes.end(), chunk.bytes.begin(), chunk.bytes.end());
    if (bytes.size() == download_->welcome.level_bytes) {
        const auto level = std::make_shared<const Level>(decode_level(bytes));
        require(level->hash() == download_->welcome.level_hash,
                "its level does not match its hash");
        if (client_.options_.level_cache) {
            client_.options_.level_cache->level = level;
        }
        enter(level);
    }
}

void Predictor::enter(std::shared_ptr<const Level> level) {
    const std::unique_ptr<Download> done = std::move(download_);
    const Welcome& welcome = done->welcome;
    const int tick_rate = game_.profile.tuning(done->profiles.at(PlayerId::none, {})).tick_rate;
    venue_ = std::make_unique<Venue>(Venue{game_, layout_, welcome, std::move(done->profiles),
                                           World(std::move(level), tick_rate)});
    for (const PlatformRun& run : done->runs) {
        hear(run);
    }
    snapshots_ = std::make_unique<SnapshotReader>(game_, layout_, welcome.epoch, welcome.seats);
    send(LevelStatus{welcome.epoch, true});
    has_joined_ = true;
}

void Predictor::hear(const Roster& roster) {
    for (const auto& [player, name] : roster.entries) {
        if (name) {
            names_[player] = *name;
        } else {
            departed_.emplace_back(player, now_);
        }
    }
    require(names_.size() <= max_held && departed_.size() <= max_held, "it has too many players");
}

ProfileSchedule* Predictor::profiles() {
    return venue_ ? &venue_->profiles : (download_ ? &download_->profiles : nullptr);
}

void Predictor::hear(const ProfileChange& change) {
    ProfileSchedule* schedule = profiles();
    require(schedule != nullptr && schedule->size() < max_held, "it sent profiles out of turn");
    if (!change.profile) {
        require(change.player != PlayerId::none, "it took away the shared profile");
        schedule->add(change.player, change.tick, {});
        return;
    }
    Blob profile = profile_from(game_.profile, *change.profile);
    require(game_.profile.tuning(profile.data()).tick_rate ==
                game_.profile.tuning(schedule->at(PlayerId::none, {})).tick_rate,
            "it changed its tick rate");
    schedule->add(change.player, change.tick, std::move(profile));
}

void Predictor::hear(const PlatformRun& run) {
    if (!venue_) {
        require(download_ && download_->runs.size() < max_held, "it started platforms out of turn");
        download_->runs.push_back(run);
        return;
    }
    World& world = venue_->world;
    require(static_cast<std::size_t>(run.platform) < world.level().data().platforms.size() &&
                world.platform_runs().size() < max_held,
            "it started a platform that its level does not have");
    world.start_platform(run);
}

void Predictor::hear(const GameMessage& message) {
    if (client_.on_message) {
        client_.on_message(message.bytes);
    }
}

void Predictor::hear_snapshot(Bytes packet) {
    using Result = SnapshotReader::Result;
    const Result result = snapshots_ ? snapshots_->read(packet) : Result::stale;
    stats_.malformed_packets += result == Result::malformed ? 1 : 0;
    if (result == Result::malformed || result == Result::stale) {
        return;
    }
    if (!play_ && snapshots_->report().exact) {
        play_ = std::make_unique<Play>(*venue_, *snapshots_, client_, stats_, now_);
    }
    if (!play_) {
        return;
    }
    const std::optional<Desync> desync = play_->hear_snapshot();
    report_snapshot();
    if (desync) {
        last_desync_ = desync;
        if (client_.on_desync) {
            client_.on_desync(*desync);
        }
    }
}

void Predictor::report_snapshot() {
    const SnapshotFrame& frame = snapshots_->last_frame();
    updated_.clear();
    for (const Seat seat : frame.seats) {
        if (const PlayerId player = layout_.player(snapshots_->row(frame, seat));
            player != PlayerId::none) {
            updated_.push_back(player);
        }
    }
    ++stats_.snapshots;
    stats_.remote_updates += updated_.size();
    if (client_.on_snapshot) {
        client_.on_snapshot(frame.tick, updated_);
    }
}

void Predictor::report_events() {
    std::vector<ClientEvent>& news = play_->prediction().events().news;
    for (const ClientEvent& event : news) {
        if (client_.on_event) {
            client_.on_event(event);
        }
    }
    news.clear();
}

void Predictor::forget_the_past() {
    constexpr Time period = std::chrono::seconds(2);
    if (now_ < next_forgetting_) {
        return;
    }
    next_forgetting_ = now_ + period;
    std::erase_if(departed_, [&](const auto& departure) {
        const auto& [player, when] = departure;
        if (now_ - when < period) {
            return false;
        }
        names_.erase(player);
        if (ProfileSchedule* schedule = profiles()) {
            schedule->forget_player(player);
        }
        return true;
    });
    if (play_) {
        const Tick forgotten = play_->prediction().tick() - play_->prediction().memory();
        venue_->profiles.forget_before(forgotten);
        forget_runs_before(venue_->world, forgotten);
    }
}

} // namespace surefoot::detail
