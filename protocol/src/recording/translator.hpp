#pragma once

#include "recording/chunk.hpp"
#include "recording/entries.hpp"

namespace surefoot::detail {

/// Turns a recording's rows into this build's values and profiles, matching by name.
class Translator {
public:
    Translator(const GameInfo& game, const RecordingHeader& header);

    void input(const Row& row, Blob& out) const { convert(input_, game_.input, row, out); }
    void state(const Row& row, Blob& out) const { convert(state_, game_.state, row, out); }
    /// The game's type with the name of a recorded one, if it has one.
    [[nodiscard]] std::optional<GameTypeId> type(std::size_t recorded) const {
        return types_[recorded].id;
    }
    /// Of a recorded type that the game has.
    void value(std::size_t recorded, const Row& row, Blob& out) const {
        convert(types_[recorded].matches, *types_[recorded].schema, row, out);
    }
    void step_event(const Row& row, Blob& out) const {
        convert(step_event_, value_info<Event>(), row, out);
    }
    /// Prepared. A value that this build does not allow gives way to the default.
    [[nodiscard]] Blob profile(const Row& row) const;

    /// Why this build cannot run the recording again, or nothing if it can.
    [[nodiscard]] std::string obstacle_to_running() const;

private:
    struct Match {
        std::size_t column = 0;
        ScalarType recorded_type = ScalarType::u8;
        const FieldInfo* field = nullptr;
    };

    struct TypeMatch {
        std::optional<GameTypeId> id{};
        const ValueInfo* schema = nullptr;
        std::vector<Match> matches{};
    };

    [[nodiscard]] bool has_same_commands() const;
    static std::vector<Match> match(const std::vector<FieldInfo>& recorded,
                                    const ValueInfo& schema);
    static void convert(const std::vector<Match>& matches, const ValueInfo& schema, const Row& row,
                        Blob& out);

    const GameInfo& game_;
    const RecordingHeader& header_;
    std::vector<Match> input_;
    std::vector<Match> state_;
    std::vector<Match> step_event_;
    /// By recorded type.
    std::vector<TypeMatch> types_;
};

} // namespace surefoot::detail
