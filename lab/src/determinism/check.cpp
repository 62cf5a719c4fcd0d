#include "game/action.hpp"
#include "game/random.hpp"
#include "report/figures.hpp"
#include "sim/lab_setup.hpp"

#include <surefoot/wanderer.hpp>

#include <algorithm>

namespace surefoot {
namespace detail {
namespace {

using Cause = Nondeterminism::Cause;

/// Each run of this many ticks is run again backwards, as a rollback runs old ticks after new.
constexpr TickCount ticks_a_round = 60;
constexpr double push_chance = 0.05;
constexpr std::size_t painted_stack_bytes = std::size_t{16} * 1024;
/// As a float or a double this is an ordinary number, and far from 0.
constexpr int other_paint = 0x42;

/// One step of one bot, and what came of it the first time.
struct Trial {
    int bot = 0;
    Tick tick;
    Vec3 push;
    Blob before;
    Blob input;
    Blob after;
};

/// Fills the stack that the next call will use.
void paint_stack(int paint) {
    std::array<std::byte, painted_stack_bytes> stack;
    // Called through a volatile pointer, or the compiler would drop a write that nothing reads.
    void* (*const volatile fill)(void*, int, std::size_t) = std::memset;
    fill(stack.data(), paint, stack.size());
}

/// A value as the other end of a connection would have it.
Blob as_sent(const ValueInfo& schema, const Blob& value) {
    Blob sent = schema.defaults;
    for (const FieldInfo& field : schema.fields) {
        write_bits(field, sent.data(), read_bits(field, value.data()));
    }
    return sent;
}

Blob as_sent(const ProfileInfo& info, const Blob& profile) {
    Blob sent = info.defaults;
    for (const KeyInfo& key : info.keys) {
        key.write(sent.data(), key.read(profile.data()));
    }
    info.prepare(sent.data());
    return sent;
}

class DeterminismCheck {
public:
    explicit DeterminismCheck(const LabSetup& setup)
        : setup_(setup), game_(*setup.game.info), world_(setup.level, setup.tick_rate),
          sent_profile_(as_sent(game_.profile, setup.profile)), random_(setup.scenario.seed) {
        const std::vector<Spawn>& spawns = setup.level->data().spawns;
        for (int bot = 0; bot < setup.scenario.players; ++bot) {
            Blob state = game_.state.defaults;
            Step step(world_, setup.options.server.first_tick);
            game_.spawn(state.data(), spawns[bot % spawns.size()], setup.profile.data(), step);
            bots_.push_back({Wanderer(setup.scenario.seed, setup.tick_rate, bot), state, {}});
        }
    }

    std::optional<Nondeterminism> run() {
        std::vector<Trial> round;
        for (TickCount count = 1; count <= setup_.ticks; ++count) {
            for (int bot = 0; bot < setup_.scenario.players; ++bot) {
                round.push_back(play(bot, setup_.options.server.first_tick + count));
                if (auto finding = vary(round.back())) {
                    return finding;
                }
            }
            if (count % ticks_a_round == 0 || count == setup_.ticks) {
                if (auto finding = repeat_backwards(round)) {
                    return finding;
                }
                round.clear();
            }
        }
        return {};
    }

private:
    struct Walker {
        Wanderer wanderer;
        Blob state;
        CollisionCache cache;
    };

    Trial play(int bot, Tick tick) {
        Walker& walker = bots_[bot];
        Trial trial{bot, tick, {}, walker.state, game_.input.defaults, {}};
        setup_.game.bot({bot, tick, walker.wanderer.next()}, walker.state.data(),
                        trial.input.data());
        if (random_.chance(push_chance)) {
            trial.push = direction(static_cast<float>(random_.between(0, 360))) *
                         game_.push_speed(setup_.profile.data());
        }
        trial.after = walker.state = step(trial, Cause::hidden_state);
        return trial;
    }

    /// Runs a trial with the one change that would bring out `suspect`; for `hidden_state`, none.
    Blob step(const Trial& trial, Cause suspect) {
        Blob state =
            suspect == Cause::undeclared_state ? as_sent(game_.state, trial.before) : trial.before;
        const Blob input =
            suspect == Cause::undeclared_input ? as_sent(game_.input, trial.input) : trial.input;
        const Blob& profile = suspect == Cause::undeclared_key ? sent_profile_ : setup_.profile;
        Step context(world_, trial.tick, trial.push,
                     suspect == Cause::cache ? nullptr : &bots_[trial.bot].cache);
        // Inlined, it would paint this frame instead of the step's.
        void (*const volatile paint)(int) = paint_stack;
        paint(suspect == Cause::uninitialized ? other_paint : 0);
        game_.step(state.data(), input.data(), profile.data(), context);
        return state;
    }

    std::optional<Nondeterminism> compare(const Trial& trial, Cause suspect) {
        const Blob again = step(trial, suspect);
        const FieldInfo* field = first_difference(game_.state, trial.after.data(), again.data());
        if (field == nullptr) {
            return {};
        }
        return Nondeterminism{suspect,
                              trial.bot,
                              trial.tick,
                              field->name,
                              field->read(trial.after.data()),
                              field->read(again.data())};
    }

    std::optional<Nondeterminism> vary(const Trial& trial) {
        for (const Cause suspect :
             {Cause::hidden_state, Cause::undeclared_state, Cause::undeclared_input,
              Cause::undeclared_key, Cause::cache, Cause::uninitialized}) {
            if (auto finding = compare(trial, suspect)) {
                if (!is_to_blame(trial, suspect)) {
                    finding->cause = Cause::hidden_state;
                }
                return finding;
            }
        }
        return {};
    }

    /// Hidden state can strike during any run, so a change must matter every time to be the cause.
    bool is_to_blame(const Trial& trial, Cause suspect) {
        return compare(trial, suspect) && compare(trial, suspect) &&
               !compare(trial, Cause::hidden_state) && !compare(trial, Cause::hidden_state);
    }

    /// Returns the earliest difference.
    std::optional<Nondeterminism> repeat_backwards(const std::vector<Trial>& round) {
        std::optional<Nondeterminism> earliest;
        for (auto trial = round.rbegin(); trial != round.rend(); ++trial) {
            if (auto finding = compare(*trial, Cause::hidden_state)) {
                earliest = std::move(finding);
            }
        }
        return earliest;
    }

    const LabSetup& setup_;
    const GameInfo& game_;
    World world_;
    Blob sent_profile_;
    Random random_;
    std::vector<Walker> bots_;
};

std::string_view explanation(Cause cause) {
    switch (cause) {
    case Cause::undeclared_state: return "the state has a member that its describe() leaves out";
    case Cause::undeclared_input: return "the input has a member that its describe() leaves out";
    case Cause::undeclared_key: return "the profile has a member that its describe() leaves out";
    case Cause::cache: return "the step depends on the collision cache";
    case Cause::uninitialized: return "the step reads a variable that it has not set";
    case Cause::hidden_state: break;
    }
    return "the step depends on when it runs: look for a global, a static or a clock";
}

} // namespace

std::optional<Nondeterminism> find_nondeterminism(const LabGame& game, const LabOptions& options,
                                                  const Scenario& scenario) {
    const LabSetup setup(game, options, scenario);
    return DeterminismCheck(setup).run();
}

} // namespace detail

std::string to_string(const Nondeterminism& finding) {
    return "tick " + std::to_string(finding.tick.number) + " of bot " +
           std::to_string(finding.bot) + ": " + finding.field + " was " +
           detail::exact_text(finding.first) + " in one run and " +
           detail::exact_text(finding.second) + " in another (" +
           std::string(detail::explanation(finding.cause)) + ")";
}

} // namespace surefoot
