#pragma once

#include <surefoot/error.hpp>

#include <cstdint>
#include <exception>
#include <string>
#include <utility>

namespace surefoot::detail {

/// Calls a game's code so that nothing it throws unwinds the netcode. The first exception waits
/// until the outermost call into the library has finished its work.
class HookCaller {
public:
    /// `failures` counts every exception, also those that are not the first.
    explicit HookCaller(std::uint64_t& failures) : failures_(failures) {}

    /// Returns whether `work` ended without an exception.
    template <class Work> bool run(Work work) noexcept {
        bool ended_well = true;
        ++depth_;
        try {
            work();
        } catch (...) {
            ended_well = false;
            ++failures_;
            first_ = first_ ? first_ : std::current_exception();
        }
        --depth_;
        return ended_well;
    }
    /// Calls a hook if it is set.
    template <class Hook, class... Arguments>
    void call(const Hook& hook, const Arguments&... arguments) noexcept {
        if (hook) {
            run([&] { hook(arguments...); });
        }
    }

    [[nodiscard]] bool is_in_hook() const { return depth_ > 0; }
    void refuse_in_hook(const char* function) const {
        if (is_in_hook()) {
            throw Error(std::string(function) + " cannot be called from inside a hook");
        }
    }
    /// The last thing that a public function does if it may have called a hook.
    void rethrow() {
        if (first_ && !is_in_hook()) {
            std::rethrow_exception(std::exchange(first_, nullptr));
        }
    }

private:
    std::uint64_t& failures_;
    std::exception_ptr first_;
    int depth_ = 0;
};

} // namespace surefoot::detail
