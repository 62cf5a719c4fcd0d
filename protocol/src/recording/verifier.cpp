#include "recording/verifier.hpp"

#include "recording/decoder.hpp"
#include "recording/scenery.hpp"

#include <surefoot/error.hpp>

#include <algorithm>
#include <charconv>

namespace surefoot {
namespace detail {
namespace {

class Verifier {
public:
    Verifier(const GameInfo& game, Archive& archive, const Translator& translator)
        : game_(game), archive_(archive), translator_(translator), scenery_(archive) {}

    Verification run() {
        // One player's ticks may trail another's, so an earlier mismatch can come later.
        const TickCount longest_trail = archive_.longest_trail() + archive_.header().tick_rate;
        ChunkDecoder decoder(archive_.header(), translator_);
        Archive::Offset at = archive_.first_key_frame().offset;
        while (const std::optional<Stretch> stretch = archive_.next_stretch(at)) {
            if (result_.mismatch && stretch->from > result_.mismatch->tick + longest_trail) {
                break;
            }
            if (archive_.follows_gap(at)) {
                runners_.clear();
            }
            scenery_.cover(archive_.visit_before(at), stretch->from - longest_trail,
                           stretch->to + longest_trail);
            decoder.decode(*stretch, [this](const Moment& moment) { follow(moment); });
        }
        result_.unchecked = archive_.info().gaps;
        return result_;
    }

private:
    struct Runner {
        Blob state;
        CollisionCache cache;
    };

    void follow(const Moment& moment) {
        if (moment.kind == EntryKind::left) {
            runners_.erase(moment.player);
            return;
        }
        if (result_.mismatch && moment.tick >= result_.mismatch->tick) {
            return;
        }
        const auto [entry, is_new] = runners_.try_emplace(moment.player);
        Runner& runner = entry->second;
        translator_.state(moment.state, recorded_);
        if (runners_.size() > ChunkDecoder::max_players || (is_new && moment.is_step())) {
            throw_damaged("its key frames do not agree on who is there");
        }
        if (is_new || moment.kind == EntryKind::spawned) {
            runner.state = recorded_;
            return;
        }
        if (moment.is_step()) {
            step(moment, runner);
        }
        if (const FieldInfo* field =
                first_difference(game_.state, recorded_.data(), runner.state.data())) {
            result_.mismatch = {moment.tick,
                                moment.player,
                                moment.name,
                                field->name,
                                field->read(recorded_.data()),
                                field->read(runner.state.data())};
        } else if (moment.is_step()) {
            ++result_.player_ticks;
        }
    }

    void step(const Moment& moment, Runner& runner) {
        translator_.input(moment.input, input_);
        if (!is_safe(runner.state) || !all_finite(game_.input, input_.data()) ||
            !is_plausible(moment.push) || !are_safe(moment.commands, runner.state)) {
            throw_damaged("tick " + std::to_string(moment.tick.number) +
                          " has numbers that no game could have had");
        }
        Step step(scenery_.world(), moment.tick, moment.push, &runner.cache);
        run_tick(game_, runner.state.data(), input_.data(), moment.profile->data(), moment.commands,
                 step);
    }

    /// A step is promised only the states that a server would give it.
    [[nodiscard]] bool is_safe(const Blob& state) const {
        return all_finite(game_.state, state.data()) && scenery_.can_hold(game_.body(state.data()));
    }

    [[nodiscard]] bool are_safe(std::span<const Command> commands, const Blob& state) const {
        return std::all_of(commands.begin(), commands.end(), [&](const Command& command) {
            Blob assigned = state;
            if (command.kind == Command::Kind::assign) {
                write_bits(game_.state.fields[command.field], assigned.data(), command.bits);
            }
            return is_valid(game_, command) && is_safe(assigned);
        });
    }

    const GameInfo& game_;
    Archive& archive_;
    const Translator& translator_;
    Scenery scenery_;
    std::map<PlayerId, Runner> runners_;
    Blob input_;
    Blob recorded_;
    Verification result_;
};

std::string exact_text(double number) {
    std::array<char, 32> text{};
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), number).ptr};
}

} // namespace

Verification verify_recording(const GameInfo& game, Archive& archive,
                              const Translator& translator) {
    if (const std::string obstacle = translator.obstacle_to_running(); !obstacle.empty()) {
        throw BadInput("the recording cannot be verified: " + obstacle +
                       "; it still plays back and exports");
    }
    return Verifier(game, archive, translator).run();
}

} // namespace detail

std::string to_string(const RecordingGap& gap) {
    return "ticks " + std::to_string(gap.first.number) + " to " + std::to_string(gap.last.number) +
           " are lost to damage at byte " + std::to_string(gap.offset);
}

std::string to_string(const Mismatch& mismatch) {
    return "tick " + std::to_string(mismatch.tick.number) + ", player " +
           std::to_string(static_cast<std::uint32_t>(mismatch.player)) + " (" +
           mismatch.player_name + "): " + mismatch.field + " was recorded as " +
           detail::exact_text(mismatch.recorded) + " and runs again as " +
           detail::exact_text(mismatch.computed);
}

} // namespace surefoot
