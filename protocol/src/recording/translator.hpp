#pragma once

#include "recording/chunk.hpp"
#include "recording/entries.hpp"

namespace surefoot::detail {

/// Turns a recording's rows into this build's inputs, states and profiles, matching by name.
class Translator {
public:
    Translator(const GameInfo& game, const RecordingHeader& header);

    void input(const Row& row, Blob& out) const { convert(input_, game_.input, row, out); }
    void state(const Row& row, Blob& out) const { convert(state_, game_.state, row, out); }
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

    static std::vector<Match> match(const std::vector<FieldInfo>& recorded,
                                    const ValueInfo& schema);
    static void convert(const std::vector<Match>& matches, const ValueInfo& schema, const Row& row,
                        Blob& out);

    const GameInfo& game_;
    const RecordingHeader& header_;
    std::vector<Match> input_;
    std::vector<Match> state_;
};

} // namespace surefoot::detail
