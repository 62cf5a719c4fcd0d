#pragma once

#include "game/command.hpp"

#include <algorithm>

namespace surefoot::detail {

/// How many of one player's commands, counted from their first, have been given or applied.
using CommandCount = std::int64_t;

/// One player's numbered commands that may still have to be applied. The server and the client each
/// keep one, and by the same rule apply each before the same step.
class CommandLog {
public:
    void add(const Command& command, Tick deadline) {
        commands_.push_back(command);
        deadlines_.push_back(deadline);
    }
    /// How many were ever added.
    [[nodiscard]] CommandCount count() const { return first_ + std::ssize(commands_); }

    /// How many have been applied after a tick: as many as before it, as its input claims, or as
    /// are overdue, whichever is most.
    [[nodiscard]] CommandCount applied_after(Tick tick, CommandCount before,
                                             CommandCount claimed) const {
        CommandCount applied = std::max(before, std::min(claimed, count()));
        for (CommandCount number = std::max(applied, first_); number < count(); ++number) {
            applied = deadlines_[static_cast<std::size_t>(number - first_)] <= tick ? number + 1
                                                                                    : applied;
        }
        return applied;
    }
    /// Those that it has of the commands between two counts.
    [[nodiscard]] std::span<const Command> between(CommandCount from, CommandCount to) const {
        from = std::clamp(from, first_, count());
        to = std::clamp(to, from, count());
        return std::span(commands_).subspan(static_cast<std::size_t>(from - first_),
                                            static_cast<std::size_t>(to - from));
    }
    /// Drops those that a confirmed state has had.
    void forget(CommandCount applied) {
        const auto gone = std::ssize(between(first_, applied));
        commands_.erase(commands_.begin(), commands_.begin() + gone);
        deadlines_.erase(deadlines_.begin(), deadlines_.begin() + gone);
        first_ += gone;
    }
    [[nodiscard]] std::size_t size() const { return commands_.size(); }

private:
    CommandCount first_ = 0;
    std::vector<Command> commands_;
    std::vector<Tick> deadlines_;
};

} // namespace surefoot::detail
