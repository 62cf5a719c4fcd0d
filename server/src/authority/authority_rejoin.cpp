#include "authority/authority.hpp"

#include <surefoot/token.hpp>

#include <utility>

namespace surefoot::detail {
namespace {

/// It takes the same time wherever they differ.
bool is_same_secret(Bytes ours, Bytes theirs) {
    if (ours.size() != theirs.size()) {
        return false;
    }
    std::byte difference{};
    for (std::size_t index = 0; index < ours.size(); ++index) {
        difference |= ours[index] ^ theirs[index];
    }
    return difference == std::byte{};
}

} // namespace

Blob Authority::new_rejoin_secret() const {
    if (options_.rejoin_time == Time{}) {
        return {};
    }
    const auto secret = options_.make_rejoin_secret != nullptr ? options_.make_rejoin_secret()
                                                               : generate_key().bytes;
    return {secret.begin(), secret.end()};
}

bool Authority::hold_place(Slot slot, std::string_view reason) {
    const Player& player = players_[slot];
    if (player.rejoin_secret.empty() || !player.joined || player.leaving ||
        !reason.starts_with("timed out")) {
        return false;
    }
    players_.connections[slot].away = {now_ + options_.rejoin_time, std::string(reason)};
    players_.viewers.erase(slot);
    mark_away(slot);
    return true;
}

void Authority::mark_away(Slot slot) {
    if (Player& player = players_[slot]; player.joined && !std::exchange(player.is_away, true)) {
        hooks_.call(server_.on_away, player.id, true);
    }
}

std::optional<Slot> Authority::place_held_for(const Hello& hello) const {
    std::optional<Slot> held;
    if (!hello.rejoin_secret.empty() && !hello.spectator) {
        players_.for_each([&](Slot slot) {
            if (is_same_secret(players_[slot].rejoin_secret, hello.rejoin_secret) &&
                !players_[slot].leaving) {
                held = slot;
            }
        });
    }
    return held;
}

void Authority::mark_back(Slot slot) {
    if (Player& player = players_[slot]; std::exchange(player.is_away, false)) {
        ++stats_.rejoins;
        hooks_.call(server_.on_away, player.id, false);
    }
}

} // namespace surefoot::detail
