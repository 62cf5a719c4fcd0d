#pragma once

#include <functional>
#include <utility>

namespace surefoot::server_program {

/// Lets the daemon listen to a hook that belongs to the game's rules.
template <class... Arguments> struct HookTap {
    std::function<void(Arguments...)> listener;
    std::function<void(Arguments...)> rules;

    void operator()(Arguments... arguments) const {
        listener(arguments...);
        if (rules) {
            rules(arguments...);
        }
    }
};

/// Puts `listener` in front of what `hook` holds, unless it is there already. The rules may set
/// the hook at any time, so call it before each update.
template <class... Arguments, class Listener>
void tap(std::function<void(Arguments...)>& hook, Listener listener) {
    if (hook.template target<HookTap<Arguments...>>() == nullptr) {
        hook = HookTap<Arguments...>{std::move(listener), std::move(hook)};
    }
}

} // namespace surefoot::server_program
