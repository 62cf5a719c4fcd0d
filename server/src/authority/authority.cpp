#include "authority/authority.hpp"

#include "wire/text.hpp"

#include <surefoot/error.hpp>

#include <utility>

namespace surefoot::detail {
namespace {

using namespace std::chrono_literals;

constexpr int max_ticks_per_update = 16;

/// Holds a flag up for a scope, which a hook may leave by throwing.
class Raised {
public:
    explicit Raised(bool& flag) : flag_(flag), before_(std::exchange(flag, true)) {}
    ~Raised() { flag_ = before_; }
    Raised(const Raised&) = delete;
    Raised& operator=(const Raised&) = delete;

private:
    bool& flag_;
    bool before_;
};

void check(bool in_range, const std::string& rule) {
    if (!in_range) {
        throw BadInput(rule);
    }
}

ServerOptions checked(ServerOptions options, int tick_rate) {
    check(options.max_players >= 1 && options.max_players <= max_players,
          "the number of players must be from 1 to " + std::to_string(max_players));
    check(options.snapshot_rate >= 1, "the snapshot rate must be at least 1");
    check(options.grace >= 0s && options.grace <= 1s, "the grace time must be from 0 to 1000 ms");
    check(options.max_rewind >= 0s && options.max_rewind <= 2s,
          "the longest rewind must be from 0 to 2000 ms");
    check(options.snapshot_budget_bytes >= 64 && options.snapshot_budget_bytes <= 800,
          "the snapshot budget must be from 64 to 800 bytes");
    check(options.max_visible >= 1 && options.max_visible <= max_visible,
          "the number of visible players must be from 1 to " + std::to_string(max_visible));
    check(options.max_updates_per_second >= 1, "the updates a second must be at least 1");
    check(options.view_distance > 0, "the view distance must be above 0");
    check(options.first_tick >= Tick{} && options.first_tick.number < max_tick / 2,
          "the first tick must be from 0 to 2^43");
    options.snapshot_rate = std::min(options.snapshot_rate, tick_rate);
    options.view_distance = std::min(options.view_distance, 1e6F);
    return options;
}

Stage make_stage(const GameInfo& game, std::shared_ptr<const Level> level, const Blob& profile,
                 const ServerOptions& options) {
    check(level != nullptr, "a server needs a level");
    const int tick_rate = game.profile.tuning(profile.data()).tick_rate;
    const TickCount grace = std::llround(to_seconds(options.grace) * tick_rate);
    return {game, World(std::move(level), tick_rate), ProfileSchedule(profile), grace,
            CrowdHistory(grace + max_contact_lag(tick_rate) + 2, options.max_players)};
}

/// Whether an announced change came into force so shortly before `tick` that a client may have run
/// past it before hearing of it.
bool changed_lately(const Stage& stage, PlayerId player, Tick tick) {
    const Tick since = tick - 2 * TickCount{stage.world.tick_rate()};
    return stage.profiles.changes_between(player, since, tick) ||
           std::ranges::any_of(stage.world.platform_runs(), [&](const PlatformRun& run) {
               return run.start > since && run.start <= tick;
           });
}

} // namespace

Authority::Authority(ServerCore& hooks, const GameInfo& game, Transport& transport,
                     std::shared_ptr<const Level> level, const Blob& profile,
                     const ServerOptions& options)
    : hooks_(hooks), transport_(transport), layout_(game),
      options_(checked(options, game.profile.tuning(profile.data()).tick_rate)),
      stage_(make_stage(game, std::move(level), profile, options_)),
      metronome_(stage_.world.tick_rate()), tick_(options.first_tick),
      players_(options.max_players), lobby_(stage_, options_, transport, players_),
      scene_(layout_, options.max_players, stage_.world.tick_rate(), tick_),
      audience_(scene_, options_, hooks.may_see), inputs_(game.input),
      rewound_state_(game.state.defaults) {
    due_.reserve(options.max_players);
}

void Authority::update(Time now) {
    const Raised updating(is_updating_);
    now_ = now;
    metronome_.follow(now, tick_);
    steady_ = now - metronome_.due(tick_ + 1) < std::max<Time>(50ms, metronome_.tick_length());
    transport_.poll(now, *this);
    remove_leavers();

    int ticks_run = 0;
    for (; ticks_run < max_ticks_per_update && metronome_.due(tick_ + 1) <= now; ++ticks_run) {
        run_tick();
    }
    if (ticks_run > 0) {
        // Of several ticks in a row, clients need only the last.
        send_snapshots(ticks_run);
    }
    // Only now, because snapshots ask `may_see` about everyone who was there for the tick.
    remove_leavers();
    transport_.flush();
}

void Authority::run_tick() {
    remove_leavers();
    if (next_level_) {
        change_level();
    }
    ++tick_;
    ++stats_.ticks;
    stats_.late_ticks += now_ - metronome_.due(tick_) > metronome_.tick_length() ? 1 : 0;

    players_.for_each([this](Player& player) {
        if (const Player* next = players_.at(player.slot + 1U); next != nullptr && next->course) {
            next->course->prefetch_next_tick();
        }
        // A hook may have added a character, which starts on this tick.
        if (player.is_playing() && player.course->tick() < tick_) {
            player.course->advance(*this);
        }
    });
    note_positions();
    if (hooks_.on_tick) {
        hooks_.on_tick(tick_);
    }
    serve_lobby();
    if (journal_) {
        journal_->tick_ended(tick_);
    }
}

void Authority::note_positions() {
    const GameInfo& game = stage_.game;
    Crowd& crowd = stage_.crowds.at(tick_);
    scene_.begin(tick_);
    crowd.begin();
    players_.for_each([&](const Player& player) {
        if (!player.is_playing()) {
            return;
        }
        const void* state = player.course->state();
        scene_.place(player.slot, player.id, state);
        if (const void* profile = stage_.profiles.at(player.id, tick_);
            game.push_speed(profile) > 0) {
            crowd.add(Contactor::of(player.id, game.body(state), game.shape(state, profile)));
        }
    });
    crowd.end();
    scene_.end();
}

void Authority::confirmed(const Confirmation& confirmation) {
    const ConfirmedTick& tick = confirmation.tick;
    stats_.guessed_ticks += tick.guessed ? 1 : 0;
    if (journal_) {
        record_profile(*players_.find(tick.player), confirmation.profile);
        journal_->confirmed(tick.player, tick.tick, confirmation.input, confirmation.push,
                            confirmation.actions, confirmation.state);
    }
    if (hooks_.on_raw_confirmed) {
        hooks_.on_raw_confirmed(tick, confirmation.input, confirmation.state);
    }
    hooks_.confirmed(tick, confirmation.input, confirmation.state);
}

void Authority::send_snapshots(int ticks_run) {
    const int tick_rate = stage_.world.tick_rate();
    audience_.viewers = players_.clients();
    due_.clear();
    players_.for_each([&](Player& player) {
        player.snapshot_credit += ticks_run * options_.snapshot_rate;
        if (player.viewer && player.snapshot_credit >= tick_rate) {
            due_.push_back(&player);
        }
        player.snapshot_credit %= tick_rate;
    });
    for (std::size_t index = 0; index < due_.size(); ++index) {
        if (index + 2 < due_.size()) {
            prefetch_object(*due_[index + 2]->viewer);
            prefetch_object(*due_[index + 2]->course);
            due_[index + 1]->viewer->interest.prefetch_seats();
            due_[index + 1]->viewer->snapshots.prefetch_models();
            due_[index + 1]->course->prefetch_inputs();
        }
        send_snapshot(*due_[index], *due_[index]->viewer);
    }
}

void Authority::send_snapshot(Player& player, Viewer& viewer) {
    Course& course = *player.course;
    OwnerReport report{tick_, steady_, course.confirmed_tick(), course.inputs_through()};
    report.timing = std::exchange(viewer.timing, std::nullopt);
    course.agreement().report(report);
    if (report.exact) {
        report.exact->announcement = changed_lately(stage_, player.id, report.confirmed);
    }
    viewer.snapshots.begin(report, course.confirmed_state(), packet_);
    viewer.interest.write(audience_, viewer.snapshots);
    if (const std::optional<Bytes> packet = viewer.snapshots.finish(); packet && player.peer) {
        transport_.send(*player.peer, Delivery::unreliable, *packet);
        ++stats_.snapshots;
        stats_.exact_snapshots += report.exact ? 1 : 0;
    }
}

void Authority::serve_lobby() {
    players_.for_each([this](Player& player) {
        if (player.load_deadline && now_ > *player.load_deadline) {
            dismiss(player, "the level took too long to load");
        } else if (player.load_deadline) {
            lobby_.send_level(player);
        }
    });
    while (const std::optional<PeerId> peer = lobby_.overdue(now_)) {
        refuse(*peer, "the client never said hello");
    }
    // A few times a second, so that a thousand arrivals do not cost a million messages.
    const int tick_rate = stage_.world.tick_rate();
    if (tick_.number % (tick_rate / 4) == 0) {
        lobby_.send_roster();
        const Tick forgotten = scene_.oldest() - tick_rate;
        stage_.profiles.forget_before(forgotten);
        forget_runs_before(stage_.world, forgotten);
    }
}

void Authority::change_level() {
    stage_.world = World(std::exchange(next_level_, nullptr), stage_.world.tick_rate());
    spawns_used_ = 0;
    if (journal_) {
        journal_->level(tick_, stage_.world.level());
    }
    lobby_.change_level(tick_, now_);
    players_.for_each([this](Player& player) {
        if (!player.peer) {
            give_body(player, next_spawn());
        }
    });
}

Spawn Authority::next_spawn() {
    const std::vector<Spawn>& spawns = stage_.world.level().data().spawns;
    return spawns[spawns_used_++ % spawns.size()];
}

void Authority::give_body(Player& player, const Spawn& spawn) {
    const GameInfo& game = stage_.game;
    const std::unique_ptr<Course> last =
        std::exchange(player.course, std::make_unique<Course>(stage_, player.id, tick_, spawn));
    player.load_deadline.reset();
    if (player.peer) {
        // Clients take turns, so that every tick sends about as many snapshots.
        player.snapshot_credit = static_cast<int>(
            (tick_.number + player.slot) * options_.snapshot_rate % stage_.world.tick_rate());
        player.viewer = std::make_unique<Viewer>(
            Viewer{SnapshotWriter(game, layout_, lobby_.epoch(), tick_.number),
                   Interest(options_, player.slot)});
    } else {
        player.course->drive(last ? last->driven_input() : game.input.defaults.data());
    }
    const bool is_new = !player.joined;
    if (is_new) {
        players_.mark_joined(player);
        lobby_.note({player.id, player.name});
    }
    if (journal_) {
        if (is_new) {
            journal_->joined(player.id, player.name);
        }
        record_body(player);
    }
    if (is_new && hooks_.on_join) {
        hooks_.on_join(player.id);
    }
    if (hooks_.on_spawn) {
        hooks_.on_spawn(player.id);
    }
}

void Authority::record_body(Player& player) {
    const Tick tick = player.course->confirmed_tick();
    player.recorded_profile = 0;
    record_profile(player, stage_.profiles.entry(player.id, tick));
    journal_->spawned(player.id, tick, player.course->confirmed_state());
}

void Authority::record_profile(Player& player, const ProfileSchedule::Entry& profile) {
    if (std::exchange(player.recorded_profile, profile.serial) != profile.serial) {
        journal_->profile(player.id, profile.profile.data());
    }
}

void Authority::dismiss(Player& player, std::string_view reason) {
    if (player.leaving) {
        return;
    }
    player.leaving = printable(reason, max_reason_bytes);
    has_leavers_ = true;
    if (player.peer) {
        transport_.disconnect(*player.peer, *player.leaving);
    }
}

void Authority::remove_leavers() {
    const Raised updating(is_updating_);
    // A hook may kick another player, whom the loop has already passed.
    while (std::exchange(has_leavers_, false)) {
        players_.for_each([this](Player& player) {
            if (!player.leaving) {
                return;
            }
            if (!player.joined) {
                ++stats_.refused_clients;
                if (hooks_.on_refuse) {
                    hooks_.on_refuse(*player.leaving);
                }
            } else {
                if (hooks_.on_leave) {
                    hooks_.on_leave(player.id, *player.leaving);
                }
                if (journal_) {
                    journal_->left(player.id);
                }
                lobby_.note({player.id, std::nullopt});
            }
            stage_.profiles.forget_player(player.id);
            players_.remove(player);
        });
    }
}

} // namespace surefoot::detail
