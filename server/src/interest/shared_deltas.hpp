#pragma once

#include "authority/snapshot_history.hpp"
#include "wire/row_codec.hpp"

namespace surefoot::detail {

/// A player's newest row and its baselines, without what is secret from an audience.
class SeenRows {
public:
    SeenRows(const SnapshotHistory& history, Slot slot, const Baselines& baselines,
             FieldAudience audience) {
        const ViewLayout& layout = history.layout();
        const auto seen = [&](Tick tick, std::size_t copy) {
            const ViewLayout::Cell* whole = history.row(tick, slot);
            return layout.has_secrets() ? layout.copy_for(audience, whole, copies_[copy].data())
                                        : whole;
        };
        from = {seen(baselines.ticks[0], 0), seen(baselines.ticks[1], 1),
                seen(baselines.ticks[2], 2)};
        newest = seen(history.tick(), 3);
    }
    SeenRows(const SeenRows&) = delete;
    SeenRows& operator=(const SeenRows&) = delete;

    BaselineRows from;
    const ViewLayout::Cell* newest;

private:
    std::array<ViewLayout::Row, Baselines::count + 1> copies_; // only what is written is read
};

/// Each player's row on the newest tick, as code words for the baselines that clients have asked
/// for. Clients with about the same round trip have the same baselines, so most share the work.
class SharedDeltas {
public:
    SharedDeltas(const SnapshotHistory& history, std::size_t slots);

    /// What a delta depends on, apart from its player.
    class Kind {
    public:
        Kind(Tick now, const Baselines& baselines);
        [[nodiscard]] const Baselines& baselines() const { return baselines_; }

    private:
        friend class SharedDeltas;
        Baselines baselines_;
        std::uint64_t key_ = 0;
    };

    /// Forgets those of an earlier tick.
    void begin_snapshot();
    /// The words last until the next call.
    std::span<const CodeWord> find(Slot slot, const Kind& kind, FieldAudience audience) {
        const std::uint64_t key = kind.key_ | static_cast<std::uint64_t>(audience) << 16U | slot;
        Entry& entry = table_[(slot + (key >> 16U) * 0x9e3779b1U) & (table_.size() - 1)];
        if (entry.key != key) {
            const std::uint32_t count = describe(slot, kind.baselines_, audience);
            entry = {key, words_used_, count};
            words_used_ += count;
        }
        return {&words_[entry.first], entry.count};
    }

private:
    struct Entry {
        std::uint64_t key = 0;
        std::uint32_t first = 0;
        std::uint32_t count = 0;
    };

    void forget();
    /// Writes the words after those in use, and returns how many they are.
    std::uint32_t describe(Slot slot, const Baselines& baselines, FieldAudience audience);

    const SnapshotHistory& history_;
    Tick tick_;
    /// An entry takes the place of any other with its hash.
    std::vector<Entry> table_;
    std::vector<CodeWord> words_;
    std::uint32_t words_used_ = 0;
};

} // namespace surefoot::detail
