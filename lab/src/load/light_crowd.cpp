#include "load/light_crowd.hpp"

#include "bots/bot.hpp"
#include "game/command.hpp"
#include "game/tick_ring.hpp"
#include "wire/notice_stream.hpp"
#include "wire/snapshot_reader.hpp"

#include <utility>

namespace surefoot::detail {
namespace {

using namespace std::chrono_literals;

/// How many ticks a member remembers, which bounds the round trip.
constexpr TickCount remembered_ticks = 32;
/// About what a real client has on a short link.
constexpr ContactLag crowd_contact_lag = 5;
constexpr TickCount first_lead = 4;
constexpr Time wanted_early = 4ms;

} // namespace

class LightCrowd::Member final : public Transport::Listener {
public:
    Member(LightCrowd& crowd, Transport& transport, int index)
        : crowd_(crowd), game_(crowd.game_), transport_(transport), index_(index),
          states_(remembered_ticks, game_.state.defaults.size()),
          inputs_(remembered_ticks, game_.input.defaults.size()) {}

    [[nodiscard]] bool is_playing() const { return turns_ && !has_ended_; }

    void poll(Time now) {
        transport_.poll(now, *this);
        if (welcome_ && !snapshots_) {
            crowd_.load_level(transport_);
        }
        if (welcome_ && !snapshots_ && crowd_.has_level()) {
            snapshots_.emplace(game_, crowd_.layouts_, welcome_->epoch, SnapshotReader::no_players);
            send(LevelStatus{welcome_->number, true});
        }
        transport_.flush();
    }

    void advance(Tick tick) {
        void* input = inputs_.at(tick);
        std::memcpy(input, game_.input.defaults.data(), game_.input.defaults.size());
        crowd_.steer_(turns_->next(tick).wander, states_.at(tick - 1), input);
        run(tick);
        const void* state = states_.at(tick);
        if (const void* profile = crowd_.profile_.data(); game_.push_speed(profile) > 0) {
            crowd_.contacts_->at(tick).add(Contactor::of(welcome_->player, game_.body(state),
                                                         solid_shape(game_, state, profile)));
        }
    }

    void send_inputs(Tick tick) {
        InputPacket& packet = crowd_.packet_;
        packet.epoch = welcome_->epoch;
        packet.ack = snapshots_->ack();
        for (std::size_t lane = 0; lane < notice_lanes; ++lane) {
            packet.notices[lane] = notices_[lane].acknowledgement(snapshots_->newest());
        }
        packet.newest = static_cast<std::uint16_t>(tick.number);
        packet.first_copy = true;
        packet.state_hash = crowd_.hash_.of(states_.at(tick), tick);
        packet.count = static_cast<unsigned>(
            std::clamp<TickCount>(tick - inputs_through_, 1, remembered_ticks - 1));
        for (unsigned age = 0; age < packet.count; ++age) {
            const Tick then = tick - age;
            std::memcpy(packet.input(age), inputs_.at(then), packet.input_size());
            packet.contact_lags[age] = crowd_contact_lag;
            const bool tells_sight =
                SightLag::is_due(game_.input, inputs_.at(then), inputs_.at(then - 1), then,
                                 crowd_.world_->tick_rate());
            packet.sights[age] =
                tells_sight
                    ? std::optional(SightLag::of({then - crowd_contact_lag, then - 1}, then))
                    : std::nullopt;
        }
        transport_.send(server_, Delivery::unreliable,
                        encode_inputs(game_.input, packet, crowd_.bytes_));
    }

private:
    void send(const Message& message) {
        transport_.send(server_, Delivery::reliable, encode_message(message));
    }

    void connected(PeerId peer, std::string_view /*identity*/) override {
        server_ = peer;
        send(Hello{protocol_version, std::string(game_.name), game_.version, layout_hash(game_),
                   bot_name(index_)});
    }

    void disconnected(PeerId /*peer*/, std::string_view reason) override {
        if (!std::exchange(has_ended_, true)) {
            crowd_.figures_.losses.push_back(bot_name(index_) + ": " + std::string(reason));
        }
    }

    void received(PeerId /*peer*/, Delivery delivery, Bytes packet) override {
        if (delivery == Delivery::unreliable) {
            if (snapshots_ && snapshots_->read(packet) == SnapshotReader::Result::newest) {
                hear(snapshots_->report());
            }
            return;
        }
        const std::optional<Message> message = decode_message(packet);
        if (const auto* chunk = message ? std::get_if<LevelChunk>(&*message) : nullptr) {
            crowd_.loader_.add(chunk->bytes);
        } else if (const auto* welcome = message ? std::get_if<Welcome>(&*message) : nullptr) {
            if (welcome_) {
                throw Error("the server changed its level, which a load cannot follow");
            }
            welcome_ = *welcome;
            crowd_.prepare(*welcome, server_);
        }
    }

    void hear(const OwnerReport& report) {
        for (const HeardNotice& notice : snapshots_->notices()) {
            notices_[notice.header.lane()].receive(notice, snapshots_->newest(),
                                                   [](NoticeHeader, Bytes /*ignored*/) {});
        }
        inputs_through_ = report.inputs_through;
        if (report.timing && report.steady) {
            crowd_.note_arrival(report.timing->early);
        }
        // Falling behind the server would leave every input late, with nothing to correct from.
        if (crowd_.tick_ < report.tick) {
            crowd_.note_arrival((crowd_.tick_.value_or(report.tick) - report.tick) *
                                crowd_.tick_length());
        }
        const Tick now = crowd_.tick_.emplace(crowd_.tick_.value_or(report.tick + first_lead));
        if (!report.exact || report.confirmed > now || now - report.confirmed >= remembered_ticks) {
            return;
        }
        if (!turns_) {
            turns_.emplace(crowd_.scenario_, crowd_.world_->tick_rate(), index_);
            for (Tick tick = now; tick < now + remembered_ticks; ++tick) {
                std::ranges::copy(game_.input.defaults, inputs_.at(tick));
            }
        } else if (first_difference(game_.state, states_.at(report.confirmed),
                                    snapshots_->exact_state()) == nullptr) {
            return;
        } else {
            ++crowd_.figures_.corrections;
        }
        std::memcpy(states_.at(report.confirmed), snapshots_->exact_state(),
                    game_.state.defaults.size());
        for (Tick tick = report.confirmed + 1; tick <= now; ++tick) {
            run(tick);
        }
    }

    void run(Tick tick) {
        void* state = states_.at(tick);
        std::memcpy(state, states_.at(tick - 1), game_.state.defaults.size());
        const void* profile = crowd_.profile_.data();
        const Tick seen = tick - crowd_contact_lag;
        PushSum pushes(*crowd_.world_, welcome_->player, game_.body(state),
                       solid_shape(game_, state, profile), tick - 1, seen);
        crowd_.contacts_->at(seen).press(pushes);
        const float push_speed = game_.push_speed(profile);
        Step step(*crowd_.world_, tick, push_speed > 0 ? pushes.velocity(push_speed) : Vec3{},
                  &cache_);
        detail::run_tick(game_, state, inputs_.at(tick), profile, {}, step);
    }

    LightCrowd& crowd_;
    const GameInfo& game_;
    Transport& transport_;
    int index_;
    PeerId server_{};
    bool has_ended_ = false;
    Tick inputs_through_;
    std::optional<Welcome> welcome_;
    std::optional<BotTurns> turns_;
    TickRing<std::byte> states_;
    TickRing<std::byte> inputs_;
    CollisionCache cache_;
    std::array<NoticeReceiver, notice_lanes> notices_;
    std::optional<SnapshotReader> snapshots_;
};

LightCrowd::LightCrowd(const GameInfo& game, const Scenario& scenario, Steer steer)
    : game_(game), scenario_(scenario), steer_(std::move(steer)), layouts_(game),
      packet_(game.input) {}

LightCrowd::~LightCrowd() = default;

void LightCrowd::add(Transport& transport) {
    members_.push_back(
        std::make_unique<Member>(*this, transport, static_cast<int>(members_.size())));
}

void LightCrowd::prepare(const Welcome& welcome, PeerId server) {
    if (!first_welcome_) {
        first_welcome_ = welcome;
        first_server_ = server;
        profile_ = profile_from(game_.profile, welcome.profile);
        loader_.want({welcome.level_hash, welcome.level_bytes});
    }
}

void LightCrowd::load_level(Transport& transport) {
    LevelLoader::News news = loader_.advance();
    if (news.must_ask_server) {
        transport.send(first_server_, Delivery::reliable,
                       encode_message(LevelStatus{first_welcome_->number, false}));
    } else if (news.level) {
        world_.emplace(std::move(news.level), game_.profile.tuning(profile_.data()).tick_rate);
        contacts_.emplace(remembered_ticks + crowd_contact_lag, scenario_.players);
    }
}

Time LightCrowd::tick_length() const { return Time(1s) / world_->tick_rate(); }

/// Moves the ticks so that the latest input of all is just in time: earlier at once, later slowly.
void LightCrowd::follow_server(Time now) {
    if (now >= next_adjustment_ && least_early_) {
        next_adjustment_ = now + 500ms;
        next_tick_at_ += std::min<Time>(*std::exchange(least_early_, {}) - wanted_early, 2ms);
    }
}

void LightCrowd::run_tick(Time now, bool sends) {
    const Tick tick = *tick_ + 1;
    contacts_->at(tick).begin();
    for (const auto& member : members_) {
        if (sends) {
            member->poll(now);
        }
        if (member->is_playing()) {
            member->advance(tick);
            ++figures_.player_ticks;
            if (sends) {
                member->send_inputs(tick);
            } else {
                ++figures_.skipped_ticks;
            }
        }
    }
    contacts_->at(tick).end();
    tick_ = tick;
}

Time LightCrowd::update(Time now) {
    if (!tick_) {
        for (const auto& member : members_) {
            member->poll(now);
        }
        return next_tick_at_ = now + 2ms;
    }
    follow_server(now);
    while (next_tick_at_ <= now) {
        next_tick_at_ += tick_length();
        // A little late, each tick still gets its own packet.
        run_tick(now, now - next_tick_at_ < 2 * tick_length());
    }
    return next_tick_at_;
}

LoadFigures LightCrowd::figures() const {
    LoadFigures figures = figures_;
    figures.players = static_cast<int>(
        std::ranges::count_if(members_, [](const auto& member) { return member->is_playing(); }));
    return figures;
}

} // namespace surefoot::detail
