#pragma once

#include "game/schema.hpp"

#include <surefoot/client.hpp>

namespace surefoot::detail {

/// Tells the game of something that happened with one of its types or, without one, a step's event.
using Reporter =
    std::function<void(std::optional<GameTypeId>, const void* value, const Occurrence&)>;

/// For each type, a list of values as they should be drawn, which is worked out when first asked
/// for.
template <class Key> class TypedLists {
public:
    explicit TypedLists(const GameInfo& game) : game_(game), lists_(game.types.size()) {}

    /// What was drawn is out of date.
    void expire() { ++frame_; }

    /// `fill(add)` must call `add(key)` for each item, and write the value into what that returns.
    template <class Fill> std::span<const RawListed<Key>> get(GameTypeId type, Fill fill) {
        const Blob& defaults = game_.type(type).value.defaults;
        List& list = lists_[static_cast<std::size_t>(type)];
        if (list.frame != frame_) {
            list.frame = frame_;
            list.items.clear();
            list.values.clear();
            fill([&](Key key) {
                list.items.push_back({key});
                return &*list.values.insert(list.values.end(), defaults.begin(), defaults.end());
            });
            for (std::size_t index = 0; index < list.items.size(); ++index) {
                list.items[index].value = &list.values[index * defaults.size()];
            }
        }
        return list.items;
    }

private:
    struct List {
        std::uint64_t frame = 0;
        std::vector<RawListed<Key>> items;
        Blob values;
    };

    const GameInfo& game_;
    std::vector<List> lists_;
    std::uint64_t frame_ = 1;
};

} // namespace surefoot::detail
