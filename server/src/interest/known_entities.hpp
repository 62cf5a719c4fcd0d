#pragma once

#include "interest/interest_context.hpp"
#include "wire/notice_stream.hpp"

namespace surefoot::detail {

/// Tracks which entities one client knows of, tells it of their coming and going, and lists those
/// whose newest row it may lack.
class KnownEntities {
public:
    struct Known {
        /// Bit N is set if the snapshot N before `aged_at` had it, and had its newest row.
        std::uint64_t sent = 0;
        std::uint64_t sent_newest = 0;
        Sequence aged_at = 0;
        /// Snapshots since it was last sent.
        std::uint16_t waited = 0;
        FieldAudience audience = FieldAudience::everyone;
        bool is_known = false;
        bool is_stale = false;
    };

    /// What telling the client takes.
    struct Occasion {
        const InterestContext& context;
        const Viewpoint& viewpoint;
        NoticeSender& notices;
    };

    /// Brings an entity into view or out of it, as it should be now. That is also how a new one is
    /// announced.
    void review(const Occasion& occasion, EntitySlot slot);
    void removed(const Occasion& occasion, EntitySlot slot);
    void changed(const Occasion& occasion, EntitySlot slot);
    /// Reviews those that may have come into view or left it without changing.
    void search(const Occasion& occasion);

    [[nodiscard]] Known& operator[](EntitySlot slot) { return known_[slot]; }
    /// The user takes out those that are no longer stale.
    [[nodiscard]] std::vector<EntitySlot>& stale() { return stale_; }

private:
    [[nodiscard]] bool is_known(EntitySlot slot) const {
        return slot < known_.size() && known_[slot].is_known;
    }
    [[nodiscard]] bool is_near(const Occasion& occasion, EntitySlot slot) const;
    void introduce(const Occasion& occasion, EntitySlot slot);
    void mark_stale(const Occasion& occasion, EntitySlot slot);

    std::vector<Known> known_;
    std::vector<EntitySlot> stale_;
    /// As of the last search of all entities.
    std::optional<Viewpoint> searched_from_;
    bool searched_with_hook_ = false;
};

} // namespace surefoot::detail
