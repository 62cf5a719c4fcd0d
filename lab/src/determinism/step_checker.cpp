#include "determinism/step_checker.hpp"

#include <array>
#include <cstring>

namespace surefoot::detail {
namespace {

constexpr double push_chance = 0.05;
constexpr std::size_t painted_stack_bytes = std::size_t{16} * 1024;
/// As a float or a double this is an ordinary number, and far from 0.
constexpr int other_paint = 0x42;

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

} // namespace

Vec3 random_push(Random& random, const GameInfo& game, const void* profile) {
    return random.chance(push_chance)
               ? direction(static_cast<float>(random.between(0, 360))) * game.push_speed(profile)
               : Vec3{};
}

std::optional<Nondeterminism> StepChecker::check(Trial trial) {
    trial.after = step(trial, Cause::hidden_state);
    return vary(trials_.emplace_back(std::move(trial)));
}

std::optional<Nondeterminism> StepChecker::repeat_backwards() {
    std::optional<Nondeterminism> earliest;
    for (auto trial = trials_.rbegin(); trial != trials_.rend(); ++trial) {
        if (auto finding = compare(*trial, Cause::hidden_state)) {
            earliest = std::move(finding);
        }
    }
    return earliest;
}

// Runs a trial with the one change that would bring out `suspect`; for `hidden_state`, none.
Blob StepChecker::step(const Trial& trial, Cause suspect) {
    Blob state =
        suspect == Cause::undeclared_state ? as_sent(game_.state, trial.before) : trial.before;
    const Blob input =
        suspect == Cause::undeclared_input ? as_sent(game_.input, trial.input) : trial.input;
    const Blob profile =
        suspect == Cause::undeclared_key ? as_sent(game_.profile, trial.profile) : trial.profile;
    Step context(world_, trial.tick, trial.push,
                 suspect == Cause::cache ? nullptr : &caches_[trial.bot]);
    // Inlined, it would paint this frame instead of the step's.
    void (*const volatile paint)(int) = paint_stack;
    paint(suspect == Cause::uninitialized ? other_paint : 0);
    game_.step(state.data(), input.data(), profile.data(), context);
    return state;
}

std::optional<Nondeterminism> StepChecker::compare(const Trial& trial, Cause suspect) {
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

std::optional<Nondeterminism> StepChecker::vary(const Trial& trial) {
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

// Hidden state can strike during any run, so a change must matter every time to be the cause.
bool StepChecker::is_to_blame(const Trial& trial, Cause suspect) {
    return compare(trial, suspect) && compare(trial, suspect) &&
           !compare(trial, Cause::hidden_state) && !compare(trial, Cause::hidden_state);
}

} // namespace surefoot::detail
