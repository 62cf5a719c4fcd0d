#pragma once

#include "wire/notices.hpp"
#include "wire/snapshot.hpp"

#include <surefoot/server.hpp>

namespace surefoot::detail {

/// What has happened in the world since viewers were last told, in order.
class News {
public:
    struct Item {
        enum class Kind : std::uint8_t { spawn, removal, notice };

        Kind kind = Kind::notice;
        /// Of a spawn or a removal, which each viewer words for itself.
        EntitySlot entity = 0;
        /// Of a notice: who gets it, and where its bytes are.
        EventScope scope{};
        PlayerId except = PlayerId::none;
        std::size_t start = 0;
        std::size_t size = 0;
    };

    void spawned(EntitySlot slot) { items_.push_back({Item::Kind::spawn, slot}); }
    void removed(EntitySlot slot) { items_.push_back({Item::Kind::removal, slot}); }
    /// Adds the notice that `encode(Blob&)` appends.
    template <class Encode> void add(const EventScope& scope, PlayerId except, Encode encode) {
        const std::size_t start = bytes_.size();
        encode(bytes_);
        items_.push_back({Item::Kind::notice, 0, scope, except, start, bytes_.size() - start});
    }
    void clear() {
        items_.clear();
        bytes_.clear();
    }

    [[nodiscard]] std::span<const Item> items() const { return items_; }
    [[nodiscard]] Bytes bytes(const Item& item) const {
        return Bytes(bytes_).subspan(item.start, item.size);
    }

private:
    std::vector<Item> items_;
    Blob bytes_;
};

} // namespace surefoot::detail
