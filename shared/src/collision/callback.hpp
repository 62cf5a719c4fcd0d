#pragma once

namespace surefoot::detail {

/// A borrowed function to call. Unlike `std::function`, it never allocates.
template <class... Arguments> class Callback {
public:
    template <class Function>
    Callback(const Function& function)
        : function_(&function), call_([](const void* erased, Arguments... arguments) {
              (*static_cast<const Function*>(erased))(arguments...);
          }) {}

    void operator()(Arguments... arguments) const { call_(function_, arguments...); }

private:
    const void* function_;
    void (*call_)(const void*, Arguments...);
};

} // namespace surefoot::detail
