// The server's calls that change a body: orders, commands, and characters that it drives.

#include "authority/authority.hpp"
#include "wire/text.hpp"

namespace surefoot {

using detail::Blob;
using detail::Command;
using detail::Slot;

namespace {

constexpr std::size_t max_waiting_commands = 1024;
constexpr Time usual_deadline = std::chrono::milliseconds(500);
constexpr Time longest_deadline = std::chrono::seconds(10);

void check_spawn(const Spawn& spawn) {
    if (!(length(spawn.position - Position{}) < 10 * max_level_extent) ||
        !std::isfinite(spawn.yaw)) {
        throw BadInput(
            "a player cannot be put at a place that is not finite or is far outside any level");
    }
}

} // namespace

void detail::Authority::order(PlayerId id, const Command& change, OrderTiming timing) {
    const std::optional<Slot> slot = players_.find(id);
    if (timing == OrderTiming::acknowledged) {
        command(id, change, usual_deadline);
    } else if (Timeline* timeline = slot ? players_.running_timeline(*slot) : nullptr) {
        timeline->order(tick_ + 1, change);
    }
}

void detail::Authority::command(PlayerId id, const Command& change, Time deadline) {
    if (deadline < Time{} || deadline > longest_deadline) {
        throw BadInput("a command's deadline must be from 0 to 10 s");
    }
    const std::optional<Slot> slot = players_.find(id);
    Timeline* timeline = slot ? players_.running_timeline(*slot) : nullptr;
    if (timeline == nullptr) {
        return;
    }
    if (timeline->commands().size() >= max_waiting_commands) {
        throw Error(std::to_string(max_waiting_commands) + " commands are waiting for player " +
                    std::to_string(static_cast<std::uint32_t>(id)) + " already");
    }
    // Nobody predicts a character that the server drives, so there is nothing to wait for.
    Viewer* viewer = players_.viewers.find(*slot);
    const Tick due = viewer != nullptr ? tick_after(deadline) : tick_ + 1;
    timeline->command(change, due);
    if (viewer != nullptr) {
        viewer->tell({change, due});
    }
}

void ServerCore::raw_apply(PlayerId player, GameTypeId type, const void* command, Time deadline) {
    authority_->command(player, Command::of(game(), type, command), deadline);
}

void ServerCore::raw_pending_state(PlayerId player, void* state) const {
    authority_->timeline_of(player).pending_state(state);
}

const void* ServerCore::raw_final_state(PlayerId player) const {
    const void* state = authority_->final_ticks_.state(authority_->joined(player), player);
    if (state == nullptr) {
        throw Error("player " + std::to_string(static_cast<std::uint32_t>(player)) +
                    " is not among the players of the final tick");
    }
    return state;
}

void ServerCore::impulse(PlayerId player, Vec3 velocity) {
    impulse(player, velocity, OrderTiming::next_tick);
}

void ServerCore::impulse(PlayerId player, Vec3 velocity, OrderTiming timing) {
    if (!(length(velocity) <= 10'000)) {
        throw BadInput("an impulse must be finite and at most 10,000 m/s");
    }
    authority_->order(player, {.kind = Command::Kind::impulse, .velocity = velocity}, timing);
}

void ServerCore::teleport(PlayerId player, const Spawn& to) {
    teleport(player, to, OrderTiming::next_tick);
}

void ServerCore::teleport(PlayerId player, const Spawn& to, OrderTiming timing) {
    check_spawn(to);
    authority_->order(player, {.kind = Command::Kind::teleport, .spawn = to}, timing);
}

void ServerCore::respawn(PlayerId player) { respawn(player, std::nullopt, OrderTiming::next_tick); }

void ServerCore::respawn(PlayerId player, const std::optional<Spawn>& at, OrderTiming timing) {
    check_spawn(at.value_or(Spawn{}));
    authority_->order(
        player, {.kind = Command::Kind::respawn, .spawn = at ? *at : authority_->next_spawn()},
        timing);
}

void ServerCore::raw_assign(PlayerId player, std::size_t offset, Bytes value, OrderTiming timing) {
    const ValueInfo& schema = authority_->context_.game.state;
    Blob state = schema.defaults;
    if (offset > state.size() || value.size() > state.size() - offset) {
        throw BadInput("what is assigned must lie within the state");
    }
    std::copy(value.begin(), value.end(), state.begin() + static_cast<std::ptrdiff_t>(offset));
    const auto is_assigned = [&](const FieldInfo& field) {
        return field.offset >= offset && field.offset < offset + value.size();
    };
    if (std::none_of(schema.fields.begin(), schema.fields.end(), is_assigned) ||
        !detail::all_finite(schema, state.data())) {
        throw BadInput("only a declared member can be assigned, and only a finite value");
    }
    for (std::size_t index = 0; index < schema.fields.size(); ++index) {
        if (is_assigned(schema.fields[index])) {
            authority_->order(player,
                              {.kind = Command::Kind::assign,
                               .field = static_cast<std::uint16_t>(index),
                               .bits = detail::read_bits(schema.fields[index], state.data())},
                              timing);
        }
    }
}

PlayerId ServerCore::add_character(std::string_view name, std::optional<Spawn> at) {
    check_spawn(at.value_or(Spawn{}));
    const std::optional<Slot> slot =
        authority_->players_.add(detail::printable(name, detail::max_name_bytes), {});
    if (!slot) {
        throw Error("the server is full");
    }
    const PlayerId id = authority_->players_[*slot].id;
    authority_->enter(*slot, at);
    authority_->hooks_.rethrow();
    return id;
}

void ServerCore::raw_drive(PlayerId character, const void* input) {
    if (const std::optional<Slot> found = authority_->players_.find(character)) {
        if (authority_->players_.connections.find(*found) != nullptr ||
            !detail::all_finite(authority_->context_.game.input, input)) {
            throw BadInput(
                "only a character from add_character can be driven, and only by finite input");
        }
        authority_->players_.timelines[*found].drive(input);
    }
}

} // namespace surefoot
