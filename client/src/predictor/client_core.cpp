#include "predictor/predictor.hpp"

namespace surefoot {

ClientCore::ClientCore(const GameInfo& game, Transport& transport, ClientOptions options)
    : game_(game), options_(std::move(options)), type_hooks_(game.types.size()) {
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
    options_.rejoin_secret.clear();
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
    return self.joiner_.is_loading() || self.joiner_.joined() != nullptr ? ClientPhase::loading
                                                                         : ClientPhase::connecting;
}

const std::string& ClientCore::reason() const { return predictor_->reason_; }

float ClientCore::load_progress() const { return predictor_->joiner_.progress(); }

PlayerId ClientCore::id() const { return predictor_->joiner_.player(); }

std::string_view ClientCore::name(PlayerId player) const {
    return predictor_->players_.name(player);
}

bool ClientCore::is_spectator(PlayerId player) const {
    return predictor_->players_.is_spectator(player);
}

std::vector<PlayerId> ClientCore::roster() const { return predictor_->players_.present(); }

const World* ClientCore::world() const {
    const detail::JoinedGame* joined = predictor_->joiner_.joined();
    return joined != nullptr ? &joined->world : nullptr;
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

void ClientCore::raw_send_message(GameTypeId type, const void* message) {
    const detail::GameMessage content = detail::GameMessage::of(game_, type, message, sight());
    if (predictor_->has_joined_) {
        predictor_->send(content);
    }
}

void ClientCore::raw_on(GameTypeId type, std::function<void(const void*, const Occurrence&)> hook) {
    (void)game_.type(type);
    type_hooks_[static_cast<std::size_t>(type)] = std::move(hook);
}

void ClientCore::follow(PlayerId player) {
    if (options_.spectator && player != PlayerId::none) {
        predictor_->spectating_ = detail::Spectate{player, {}};
    }
}

void ClientCore::look_from(Position place) {
    if (!(std::abs(place.x) + std::abs(place.y) + std::abs(place.z) <=
          detail::max_spectator_distance)) {
        throw BadInput(
            "a spectator cannot look from a place that is not finite or is far outside any level");
    }
    if (options_.spectator) {
        predictor_->spectating_ = detail::Spectate{PlayerId::none, place};
    }
}

std::span<const RawListed<EntityId>> ClientCore::raw_entities(GameTypeId type) {
    return predictor_->loop_ ? predictor_->objects_->entities().draw(type, *predictor_->loop_)
                             : std::span<const RawListed<EntityId>>();
}

std::span<const RawListed<PlayerId>> ClientCore::raw_projectiles(GameTypeId type) {
    return predictor_->loop_ ? predictor_->objects_->flights().draw(type)
                             : std::span<const RawListed<PlayerId>>();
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
    const detail::ProfileSchedule* profiles = predictor_->joiner_.profiles();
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
