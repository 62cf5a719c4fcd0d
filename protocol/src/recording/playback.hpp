#pragma once

#include "recording/decoder.hpp"
#include "recording/object_playback.hpp"
#include "recording/scenery.hpp"

#include <deque>

namespace surefoot::detail {

/// A place in a recording, with the few seconds around it decoded.
class Playback {
public:
    struct Frame {
        Tick tick;
        Blob state;
        std::shared_ptr<const Blob> profile;
    };
    struct Player {
        std::string name;
        /// In order of tick.
        std::deque<Frame> frames;
        bool has_left = false;
        /// Null if the player has no body at the current tick.
        const Frame* shown = nullptr;
        /// Null if there is nothing to blend toward.
        const Frame* next = nullptr;
    };

    Playback(const GameInfo& game, std::unique_ptr<std::istream> stream);

    void seek(Tick tick, double fraction = 0);
    void seek_moment(TickTime moment);
    [[nodiscard]] Tick tick() const { return tick_; }
    [[nodiscard]] TickTime moment() const { return TickTime(TickTime(tick_).ticks + fraction_); }
    [[nodiscard]] const RecordingInfo& info() const { return archive_.info(); }
    [[nodiscard]] const Scenery& scenery() const { return scenery_; }
    [[nodiscard]] std::span<const PlayerId> present() const { return present_; }
    /// Throws `Error` unless the player is present.
    [[nodiscard]] const Player& player(PlayerId id) const;
    /// Fills in a present player's state at the moment.
    void draw(const Player& player, void* state) const;
    [[nodiscard]] ObjectPlayback& objects() { return objects_; }

    Verification verify();
    void for_each_tick(PlayerId player,
                       const std::function<void(Tick, const void*, const void*)>& visit);

private:
    void restart(const Archive::KeyFrame& key_frame);
    void decode_through(Tick tick);
    void keep(const Moment& moment);
    void drop_old_frames(Player& player);
    void choose_frames();
    [[nodiscard]] const Frame* frame_to_show(const Player& player) const;
    [[nodiscard]] const Frame* frame_to_blend_toward(const Player& player) const;
    [[nodiscard]] bool can_draw(const Frame& frame) const;
    [[nodiscard]] std::optional<Position> feet_of(PlayerId id) const;

    const GameInfo& game_;
    Archive archive_;
    Translator translator_;
    ChunkDecoder decoder_;
    Scenery scenery_;
    ObjectPlayback objects_;

    Tick tick_;
    double fraction_ = 0;
    Archive::Offset next_ = 0;
    /// The server's tick at the end of the last stretch that was decoded.
    Tick decoded_;
    /// The frames are complete from here on. Nothing if decoding has to start again.
    std::optional<Tick> kept_from_;
    std::map<PlayerId, Player> players_;
    std::size_t frame_count_ = 0;
    std::vector<PlayerId> present_;
};

} // namespace surefoot::detail
