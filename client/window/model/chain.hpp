#pragma once

#include <utility>

namespace surefoot::window {

/// Puts a listener before a hook.
template <class Hook, class Listener> void chain(Hook& hook, Listener listener) {
    hook = [next = std::move(hook), listener](const auto&... arguments) {
        listener(arguments...);
        if (next) {
            next(arguments...);
        }
    };
}

} // namespace surefoot::window
