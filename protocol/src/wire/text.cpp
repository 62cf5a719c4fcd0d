#include "wire/text.hpp"

#include <array>
#include <bit>

namespace surefoot::detail {
namespace {

bool is_printable(char32_t code) {
    const bool control = code < 0x20 || (code >= 0x7f && code < 0xa0);
    const bool layout = (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    const bool surrogate = code >= 0xd800 && code < 0xe000;
    return !control && !layout && !surrogate && code <= 0x10ffff;
}

/// The length of the printable character that `text` starts with, or 0.
std::size_t printable_length(std::string_view text) {
    const auto first = static_cast<unsigned char>(text[0]);
    const auto length = static_cast<std::size_t>(std::countl_one(first));
    if (length == 0) {
        return is_printable(first) ? 1 : 0;
    }
    if (length == 1 || length > 4 || length > text.size()) {
        return 0;
    }
    char32_t code = first & (0x7fU >> length);
    for (const char next : text.substr(1, length - 1)) {
        if (std::countl_one(static_cast<unsigned char>(next)) != 1) {
            return 0;
        }
        code = code << 6U | (static_cast<unsigned char>(next) & 0x3fU);
    }
    constexpr std::array<char32_t, 5> smallest{0, 0, 0x80, 0x800, 0x10000};
    return code >= smallest[length] && is_printable(code) ? length : 0;
}

} // namespace

std::string printable(std::string_view text, std::size_t max_bytes) {
    std::string result;
    while (!text.empty()) {
        const std::size_t length = printable_length(text);
        const std::string_view character = length == 0 ? "?" : text.substr(0, length);
        if (result.size() + character.size() > max_bytes) {
            break;
        }
        result += character;
        text.remove_prefix(character.size());
    }
    return result;
}

} // namespace surefoot::detail
