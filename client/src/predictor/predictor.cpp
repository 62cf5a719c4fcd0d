#include "predictor/predictor.hpp"

#include "collision/cache_prefetch.hpp"
#include "wire/text.hpp"

#include <surefoot/error.hpp>

namespace surefoot::detail {
namespace {

/// In a crowd a far player's two baselines lie this many snapshots back.
constexpr unsigned recent_snapshots = 14;

} // namespace

Predictor::Predictor(ClientCore& client, Transport& transport)
    : client_(client), game_(client.game_), transport_(transport), layouts_(game_),
      joiner_(game_, layouts_, client.options_) {}

void Predictor::update(Time now, const RawInputSource& source) {
    prefetch_object(*this);
    hooks_.refuse_in_hook("update");
    now_ = now;
    if (loop_ && !ended_) {
        fetch_memory();
        loop_->begin_update(now);
    }
    // Polled even at the end, because a transport repeats its farewell.
    transport_.poll(now, *this);
    if (joiner_.is_loading() && !ended_) {
        try {
            load_level();
        } catch (const BadInput& fault) {
            leave(fault);
        }
    }
    if (loop_ && server_ && !ended_) {
        loop_->end_update(source, objects_->acknowledgements(snapshots_->newest()),
                          [this](Bytes packet) { send_inputs(packet); });
        report_events();
        objects_->update(*loop_);
        send_spectating();
    }
    report_stall();
    forget_the_past();
    transport_.flush();
    hooks_.rethrow();
}

// Where a thousand bots share a process, each one's memory has left the cache by its next turn.
// The transport is polled next, which gives all this the time to arrive.
void Predictor::fetch_memory() {
    Prediction& prediction = loop_->prediction();
    const JoinedGame& joined = *joiner_.joined();
    prefetch_object(prediction);
    prefetch_object(loop_->clock());
    prefetch_object(joined);
    prefetch_object(*snapshots_);
    prefetch_object(*objects_);
    prefetch(joined.own_profile(prediction.tick()), game_.profile.defaults.size());
    prefetch(prediction.state(prediction.tick()), 2 * game_.state.defaults.size());
    prefetch(prediction.input(prediction.tick()));
    prefetch_summary(prediction.cache());
    for (unsigned age = 0; age < 3; ++age) { // whose players may push it
        if (const SnapshotFrame* frame = snapshots_->frame(age)) {
            prefetch_all(frame->rows);
        }
    }
}

/// What the next snapshot is a delta from.
void Predictor::fetch_snapshots() {
    for (unsigned age = 0; age < recent_snapshots; ++age) {
        if (const SnapshotFrame* frame = snapshots_->frame(age)) {
            prefetch_all(frame->row_of_seat);
            prefetch_all(frame->rows);
        }
    }
}

void Predictor::connected(PeerId peer, std::string_view /*identity*/) {
    server_ = peer;
    if (ended_) {
        transport_.disconnect(peer, reason_);
        return;
    }
    send(Hello{protocol_version, std::string(game_.name), game_.version, layout_hash(game_),
               printable(client_.options_.name, max_name_bytes), client_.options_.spectator,
               client_.options_.rejoin_secret});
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

void Predictor::leave(const BadInput& fault) {
    leave(std::string("cannot play on this server: ") + fault.what());
}

void Predictor::send(const Message& message) {
    if (server_ && !ended_) {
        transport_.send(*server_, Delivery::reliable, encode_message(message));
    }
}

void Predictor::send_inputs(Bytes packet) {
    if (server_ && !ended_ && !packet.empty()) {
        transport_.send(*server_, Delivery::unreliable, packet);
    }
}

void Predictor::received(PeerId /*peer*/, Delivery delivery, Bytes packet) {
    if (ended_) {
        return;
    }
    try {
        if (delivery == Delivery::unreliable) {
            hear_snapshot(packet);
        } else if (const std::optional<Message> message = decode_message(packet)) {
            std::visit([this](const auto& content) { this->hear(content); }, *message);
        } else {
            ++stats_.malformed_packets;
        }
    } catch (const BadInput& fault) {
        leave(fault);
    }
}

void Predictor::hear(const Welcome& welcome) {
    std::unique_ptr<JoinedGame> last_game = joiner_.hear(welcome);
    client_.options_.rejoin_secret = welcome.rejoin_secret;
    loop_.reset();
    objects_.reset();
    snapshots_.reset();
    last_game.reset(); // before the next level takes its memory
    load_level();
}

void Predictor::hear(const LevelChunk& chunk) {
    joiner_.hear(chunk);
    load_level();
}

void Predictor::load_level() {
    if (const std::optional<LevelStatus> status = joiner_.load_level()) {
        if (status->loaded) {
            enter(*joiner_.joined());
        }
        send(*status);
    }
}

void Predictor::enter(JoinedGame& joined) {
    snapshots_ = std::make_unique<SnapshotReader>(game_, layouts_, joined.welcome.epoch,
                                                  joined.welcome.seats,
                                                  Neighbours::snapshots_needed(joined));
    objects_ = std::make_unique<ReplicatedWorld>(
        joined, [this](std::optional<GameTypeId> type, const void* value,
                       const Occurrence& occurrence) { report(type, value, occurrence); });
    spectating_sent_.reset();
    has_joined_ = true;
}

std::optional<Tick> Predictor::predicted_tick() const {
    return loop_ ? std::optional(loop_->prediction().tick()) : std::nullopt;
}

void Predictor::hear(const GameMessage& message) {
    if (!message.type) {
        hooks_.call(client_.on_message, Bytes(message.bytes));
    } else if (ValueRoom value; message.unpack(game_, value)) {
        report(message.type, &value, {Occurrence::Kind::message, client_.tick()});
    } else {
        ++stats_.malformed_packets;
    }
}

void Predictor::report(std::optional<GameTypeId> type, const void* value,
                       const Occurrence& occurrence) {
    hooks_.call(client_.on_raw_occurrence, type, value, occurrence);
    if (type) {
        hooks_.call(client_.type_hooks_[static_cast<std::size_t>(*type)], value, occurrence);
    } else {
        hooks_.call(client_.on_remote_event, *static_cast<const Event*>(value), occurrence);
    }
}

void Predictor::send_spectating() {
    // The server looks at whom a client should see no more often than this.
    constexpr Time period = std::chrono::milliseconds(250);
    if (spectating_ && spectating_ != spectating_sent_ && now_ >= next_spectating_) {
        next_spectating_ = now_ + period;
        spectating_sent_ = spectating_;
        send(*spectating_);
    }
}

void Predictor::hear_snapshot(Bytes packet) {
    using Result = SnapshotReader::Result;
    if (snapshots_) {
        fetch_snapshots();
    }
    const Result result = snapshots_ ? snapshots_->read(packet) : Result::stale;
    stats_.malformed_packets += result == Result::malformed ? 1 : 0;
    if (result == Result::malformed || result == Result::stale) {
        return;
    }
    objects_->hear(*snapshots_, client_.sight().others.floor());
    const JoinedGame& joined = *joiner_.joined();
    if (!loop_ && (snapshots_->report().exact || joined.is_spectator)) {
        loop_ = std::make_unique<PredictionLoop>(joined, *snapshots_, client_, stats_, hooks_,
                                                 client_.events_reported_, now_);
    }
    if (!loop_) {
        return;
    }
    const std::optional<Desync> desync = loop_->hear_snapshot();
    last_desync_ = desync ? desync : last_desync_;
    report_snapshot();
    if (desync) {
        objects_->flights().doubt_after(desync->tick - 1);
        hooks_.call(client_.on_desync, *desync);
    }
}

void Predictor::report_snapshot() {
    const SnapshotFrame& frame = snapshots_->last_frame();
    updated_.clear();
    for (const Seat seat : frame.seats) {
        if (const PlayerId player = layouts_.players().player(snapshots_->row(frame, seat));
            player != PlayerId::none) {
            updated_.push_back(player);
        }
    }
    ++stats_.snapshots;
    stats_.remote_updates += updated_.size();
    hooks_.call(client_.on_snapshot, frame.tick, updated_);
}

void Predictor::report_events() {
    std::vector<ClientEvent>& news = loop_->prediction().events().news;
    for (const ClientEvent& event : news) {
        hooks_.call(client_.on_event, event);
    }
    news.clear();
}

void Predictor::report_stall() {
    if (!loop_ || ended_) {
        stats_.stall = {};
    }
    if (is_stalled_ != (stats_.stall > Time{})) {
        is_stalled_ = !is_stalled_;
        stats_.stalls += is_stalled_ ? 1 : 0;
        hooks_.call(client_.on_stall, is_stalled_);
    }
}

void Predictor::forget_the_past() {
    constexpr Time period = std::chrono::seconds(2);
    if (now_ < next_forgetting_) {
        return;
    }
    next_forgetting_ = now_ + period;
    players_.forget_gone_by(now_ - period, joiner_.profiles());
    if (loop_) {
        const Tick forgotten = loop_->prediction().tick() - loop_->prediction().memory();
        joiner_.joined()->profiles.forget_before(forgotten);
        forget_runs_before(joiner_.joined()->world, forgotten);
    }
}

} // namespace surefoot::detail
