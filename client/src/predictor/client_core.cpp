#include "predictor/predictor.hpp"

namespace surefoot {

ClientCore::ClientCore(const GameInfo& game, Transport& transport, ClientOptions options)
    : game_(game), options_(std::move(options)) {
    reconnect(transport);
}

ClientCore::~ClientCore() = default;

void ClientCore::reconnect(Transport& transport) {
    if (predictor_) {
        predictor_->hooks_.refuse_in_hook("reconnect");
    }
    predictor_ = std::make_unique<detail::Predictor>(*this, transport);
}

void ClientCore::disconnect() {
    predictor_->leave("the player left");
    predictor_->transport_.flush();
}

void ClientCore::raw_update(Time now, const RawInputSource& source) {
    predictor_->update(now, source);
}

ClientPhase ClientCore::phase() const {
    const detail::Predictor& self = *predictor_;
    if (self.ended_) {
        return self.has_joined_ ? ClientPhase::disconnected : ClientPhase::refused;
    }
    if (self.loop_) {
        return self.loop_->clock().is_synchronized() ? ClientPhase::playing
                                                     : ClientPhase::synchronizing;
    }
    return self.download_ || self.joined_ ? ClientPhase::loading : ClientPhase::connecting;
}

const std::string& ClientCore::reason() const { return predictor_->reason_; }

float ClientCore::load_progress() const {
    if (const auto& download = predictor_->download_) {
        return static_cast<float>(download->level.size()) /
               static_cast<float>(std::max<std::uint64_t>(download->welcome.level_bytes, 1));
    }
    return predictor_->joined_ ? 1.0F : 0.0F;
}

PlayerId ClientCore::id() const { return predictor_->id_; }

std::string_view ClientCore::name(PlayerId player) const {
    const auto found = predictor_->names_.find(player);
    return found == predictor_->names_.end() ? std::string_view() : found->second;
}

const World* ClientCore::world() const {
    return predictor_->joined_ ? &predictor_->joined_->world : nullptr;
}

Tick ClientCore::tick() const {
    return predictor_->loop_ ? predictor_->loop_->prediction().tick() : Tick{};
}

Tick ClientCore::confirmed_tick() const {
    return predictor_->loop_ ? predictor_->loop_->prediction().confirmed_tick() : Tick{};
}

Time ClientCore::next_tick_time() const {
    constexpr Time handshake_poll = std::chrono::milliseconds(10);
    return predictor_->loop_ && !predictor_->ended_ ? predictor_->loop_->clock().next_tick_time()
                                                    : predictor_->now_ + handshake_poll;
}

Sight ClientCore::sight() const {
    return predictor_->loop_ ? predictor_->loop_->clock().sight() : Sight{};
}

const ClientStats& ClientCore::stats() const { return predictor_->stats_; }

const std::optional<Desync>& ClientCore::last_desync() const { return predictor_->last_desync_; }

void ClientCore::send(Bytes message) {
    const detail::GameMessage content = detail::GameMessage::of(message, sight());
    if (predictor_->has_joined_) {
        predictor_->send(content);
    }
}

const void* ClientCore::raw_predicted() const {
    return predictor_->loop_ ? predictor_->loop_->prediction().state(tick())
                             : game_.state.defaults.data();
}

const void* ClientCore::raw_confirmed() const {
    return predictor_->loop_ ? predictor_->loop_->prediction().confirmed_state()
                             : game_.state.defaults.data();
}

const void* ClientCore::raw_profile() const {
    const detail::ProfileSchedule* profiles = predictor_->profiles();
    return profiles != nullptr ? profiles->at(id(), tick()) : game_.profile.defaults.data();
}

void ClientCore::raw_drawn(void* state) const {
    if (predictor_->loop_) {
        predictor_->loop_->draw_own(state);
    }
}

std::span<const RawRemote> ClientCore::raw_remotes() {
    return predictor_->loop_ ? predictor_->loop_->draw_remotes() : std::span<const RawRemote>();
}

} // namespace surefoot
