#include <surefoot/client.hpp>

#include <charconv>

namespace surefoot {
namespace {

template <class... Format> std::string text_of(double number, Format... format) {
    std::array<char, 64> text{};
    return {text.data(),
            std::to_chars(text.data(), text.data() + text.size(), number, format...).ptr};
}

std::string_view explanation(DesyncCause cause) {
    switch (cause) {
    case DesyncCause::late_input: return "late input";
    case DesyncCause::contact: return "contact with a player";
    case DesyncCause::server_action: return "server action";
    case DesyncCause::nondeterminism: break;
    }
    return "no known cause, so the step is not deterministic";
}

} // namespace

std::string to_string(const Desync& desync) {
    return "tick " + std::to_string(desync.tick.number) + ": " + std::string(desync.field) +
           " was predicted as " + text_of(desync.predicted) + " and confirmed as " +
           text_of(desync.confirmed) + " (" + std::string(explanation(desync.cause)) + "), moved " +
           text_of(desync.distance, std::chars_format::general, 3) + " m";
}

} // namespace surefoot
