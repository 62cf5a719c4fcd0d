#pragma once

#include "recording/translator.hpp"

#include <functional>
#include <map>

namespace surefoot::detail {

/// One entry that gave a player a state, or took them away. Its parts last for the call.
struct Moment {
    EntryKind kind = EntryKind::tick;
    PlayerId player = PlayerId::none;
    Tick tick;
    const std::string& name;
    const std::shared_ptr<const Blob>& profile;
    const Row& input;
    const Row& state;
    Vec3 push{};
    std::span<const Command> commands{};

    [[nodiscard]] bool is_step() const { return kind <= EntryKind::eventful_tick; }
};

/// Follows the players through one stretch after another, from a key frame on.
class ChunkDecoder {
public:
    /// A server's limit, with room to spare.
    static constexpr std::size_t max_players = 4096;

    using Visitor = std::function<void(const Moment&)>;

    ChunkDecoder(const RecordingHeader& header, const Translator& translator);

    /// Throws `BadInput` if the entries make no sense.
    void decode(const Stretch& stretch, const Visitor& visit);

private:
    struct Track {
        std::string name;
        RowCoder input;
        RowCoder state;
        std::shared_ptr<const Blob> profile{};
        Tick tick{};
        bool has_body = false;
    };

    void read_name(EntryReader& in, PlayerId player);
    void read_profile(EntryReader& in, Track& track);
    static void read_body(EntryReader& in, Track& track);
    Vec3 read_tick(EntryReader& in, EntryKind kind, Track& track);

    const RecordingHeader& header_;
    const Translator& translator_;
    std::map<PlayerId, Track> tracks_;
    RowCoder profiles_;
    /// The last profile, which the next player most likely has too.
    Row profile_row_;
    std::shared_ptr<const Blob> profile_;
    std::vector<Command> commands_;
};

} // namespace surefoot::detail
