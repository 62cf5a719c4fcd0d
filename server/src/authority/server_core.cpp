#include "authority/authority.hpp"
#include "wire/text.hpp"

#include <surefoot/error.hpp>

namespace surefoot {

using detail::Blob;
using detail::Slot;

namespace {

Blob prepared_copy(const ProfileInfo& info, const void* profile) {
    Blob copy = info.defaults;
    std::memcpy(copy.data(), profile, copy.size());
    info.prepare(copy.data());
    return copy;
}

/// A profile for a server that is running already.
Blob live_copy(const detail::StepContext& context, const void* profile) {
    Blob copy = prepared_copy(context.game.profile, profile);
    if (context.game.profile.tuning(copy.data()).tick_rate != context.world.tick_rate()) {
        throw BadInput("tick_rate cannot change from " + std::to_string(context.world.tick_rate()) +
                       " while the server runs");
    }
    return copy;
}

} // namespace

Slot detail::Authority::joined(PlayerId id) const {
    const std::optional<Slot> slot = players_.find(id);
    if (!slot || !players_[*slot].joined) {
        throw Error("there is no player " + std::to_string(static_cast<std::uint32_t>(id)));
    }
    return *slot;
}

const detail::Timeline& detail::Authority::timeline_of(PlayerId id) const {
    const Timeline* timeline = players_.timelines.find(joined(id));
    if (timeline == nullptr) {
        throw Error("spectator " + std::to_string(static_cast<std::uint32_t>(id)) + " has no body");
    }
    return *timeline;
}

Tick detail::Authority::tick_after(Time notice) const {
    return tick_ +
           std::max<TickCount>(1, std::llround(to_seconds(notice) * context_.world.tick_rate()));
}

void detail::Authority::announce_profile(PlayerId id, Tick from, Blob profile) {
    if (id != PlayerId::none && !players_.find(id)) {
        return;
    }
    lobby_.announce(ProfileChange::of(context_.game.profile, id, from, profile), id, from);
    context_.profiles.add(id, from, std::move(profile));
}

ServerCore::ServerCore(const GameInfo& game, Transport& transport,
                       std::shared_ptr<const Level> level, const void* profile,
                       const ServerOptions& options)
    : authority_(std::make_unique<detail::Authority>(*this, game, transport, std::move(level),
                                                     prepared_copy(game.profile, profile),
                                                     options)) {}

ServerCore::~ServerCore() = default;

void ServerCore::update(Time now) { authority_->update(now); }

Time ServerCore::next_tick_time() const { return authority_->metronome_.due(tick() + 1); }

Tick ServerCore::tick() const { return authority_->tick_; }

const World& ServerCore::world() const { return authority_->context_.world; }

const ServerStats& ServerCore::stats() const { return authority_->stats_; }

std::span<const PlayerId> ServerCore::players() const { return authority_->players_.joined(); }

std::span<const PlayerId> ServerCore::spectators() const {
    return authority_->players_.spectators();
}

void ServerCore::set_team(PlayerId player, TeamId team) {
    if (const std::optional<Slot> slot = authority_->players_.find(player)) {
        authority_->players_[*slot].team = team;
    }
}

TeamId ServerCore::team(PlayerId player) const {
    const std::optional<Slot> slot = authority_->players_.find(player);
    return slot ? authority_->players_[*slot].team : TeamId::none;
}

bool ServerCore::has_player(PlayerId player) const {
    return std::binary_search(players().begin(), players().end(), player);
}

const std::string& ServerCore::name(PlayerId player) const {
    return authority_->players_[authority_->joined(player)].name;
}

Tick ServerCore::confirmed_tick(PlayerId player) const {
    return authority_->timeline_of(player).confirmed_tick();
}

PlayerLateness ServerCore::lateness(PlayerId player) const {
    const detail::StepContext& context = authority_->context_;
    const detail::Timeline& timeline = authority_->timeline_of(player);
    return {context.time_of(timeline.behind()), context.time_of(timeline.allowance().left()),
            context.time_of(timeline.allowance().spent())};
}

bool ServerCore::is_away(PlayerId player) const {
    return authority_->players_[authority_->joined(player)].is_away;
}

const GameInfo& ServerCore::game() const { return authority_->context_.game; }

const void* ServerCore::raw_state(PlayerId player) const {
    return authority_->timeline_of(player).state();
}

const void* ServerCore::raw_confirmed_state(PlayerId player) const {
    return authority_->timeline_of(player).confirmed_state();
}

const void* ServerCore::raw_profile(PlayerId player) const {
    return authority_->context_.profiles.at(player, tick());
}

void ServerCore::kick(PlayerId player, std::string_view reason) {
    if (const std::optional<Slot> found = authority_->players_.find(player)) {
        authority_->dismiss(*found, reason);
    }
}

Tick ServerCore::raw_set_profile(PlayerId player, const void* profile, Time notice) {
    const Tick from = authority_->tick_after(notice);
    if (player != PlayerId::none) {
        authority_->announce_profile(
            player, from, profile != nullptr ? live_copy(authority_->context_, profile) : Blob{});
    }
    return from;
}

Tick ServerCore::reset_profile(PlayerId player, Time notice) {
    return raw_set_profile(player, nullptr, notice);
}

Tick ServerCore::raw_retune(const void* profile, Time notice) {
    const detail::StepContext& context = authority_->context_;
    const Tick from = authority_->tick_after(notice);
    Blob ready = live_copy(context, profile);
    const void* standing = context.game.state.defaults.data();
    const Capsule before =
        context.game.shape(standing, context.profiles.at(PlayerId::none, from - 1));
    const Capsule after = context.game.shape(standing, ready.data());
    const Capsule first = authority_->first_shape_;
    if (after.radius > std::max(before.radius, first.radius) ||
        after.height > std::max(before.height, first.height)) {
        throw BadInput("the body cannot become larger than it was at the start: it might not fit "
                       "where players stand");
    }
    authority_->announce_profile(PlayerId::none, from, std::move(ready));
    return from;
}

Tick ServerCore::start_platform(PlatformId platform, bool backwards, Time notice) {
    const std::vector<Platform>& platforms = world().level().data().platforms;
    const auto index = static_cast<std::size_t>(platform);
    if (index >= platforms.size() || platforms[index].loops) {
        throw BadInput("the level has no such platform that waits to be started");
    }
    std::optional<PlatformRun> last;
    int waiting = 0;
    for (const PlatformRun& earlier : world().platform_runs()) {
        if (earlier.platform == platform) {
            last = earlier;
            waiting += earlier.start > tick() ? 1 : 0;
        }
    }
    if (backwards == (last ? last->backwards : true) || waiting >= 2) {
        return last ? last->start : tick();
    }
    PlatformRun run{platform, authority_->tick_after(notice), backwards};
    if (last) {
        const double seconds = platforms[index].keyframes.back().seconds;
        run.start =
            std::max(run.start, last->start + 1 + std::llround(seconds * world().tick_rate()));
    }
    authority_->context_.world.start_platform(run);
    authority_->lobby_.announce(run, PlayerId::none, run.start);
    if (detail::Recorder* recorder = authority_->recording_.recorder()) {
        recorder->platform_run(run);
    }
    return run.start;
}

void ServerCore::change_level(std::shared_ptr<const Level> level) {
    if (level == nullptr) {
        throw BadInput("a server needs a level");
    }
    authority_->next_level_ = std::move(level);
}

void ServerCore::send(PlayerId player, Bytes message) {
    const detail::GameMessage content = detail::GameMessage::of(message);
    if (const std::optional<Slot> found = authority_->players_.find(player)) {
        authority_->lobby_.send(*found, content);
    }
}

void ServerCore::broadcast(Bytes message) {
    authority_->lobby_.broadcast(detail::GameMessage::of(message));
}

void ServerCore::raw_send_message(PlayerId player, GameTypeId type, const void* message) {
    const detail::GameMessage content = detail::GameMessage::of(game(), type, message);
    if (player == PlayerId::none) {
        authority_->lobby_.broadcast(content);
    } else if (const std::optional<Slot> found = authority_->players_.find(player)) {
        authority_->lobby_.send(*found, content);
    }
}

void ServerCore::raw_on_message_of(GameTypeId type,
                                   std::function<void(PlayerId, const void*, const Sight&)> hook) {
    (void)game().type(type);
    authority_->message_hooks_[static_cast<std::size_t>(type)] = std::move(hook);
}

void ServerCore::record(RecordingSink sink) {
    detail::Authority& self = *authority_;
    self.recording_.end();
    if (sink) {
        detail::Recorder& recorder = self.recording_.begin(
            game(), world(), self.lobby_.encoded_level(), tick(), std::move(sink));
        for (const PlayerId id : players()) {
            const Slot slot = self.joined(id);
            recorder.joined(id, self.players_[slot].name);
            if (self.players_[slot].is_playing) {
                self.record_body(slot);
            }
        }
        for (std::size_t slot = 0; slot < self.entities_.slots(); ++slot) {
            self.record_entity(static_cast<detail::EntitySlot>(slot));
        }
    }
    self.finish_call();
}

void ServerCore::shut_down(std::string_view reason) {
    detail::Authority& self = *authority_;
    self.players_.for_each([&](Slot slot) { self.dismiss(slot, reason); });
    while (const std::optional<PeerId> peer = self.lobby_.overdue(Time::max())) {
        self.refuse(*peer, reason);
    }
    if (!self.hooks_.is_in_hook()) {
        self.remove_leavers();
    }
    self.transport_.flush();
    record({});
}

} // namespace surefoot
