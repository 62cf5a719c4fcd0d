#include "report/markup.hpp"

#include "wire/text.hpp"

namespace surefoot::detail {

std::string escaped(std::string_view text) {
    std::string markup;
    for (const char letter : printable(text, text.size())) {
        switch (letter) {
        case '&': markup += "&amp;"; break;
        case '<': markup += "&lt;"; break;
        case '>': markup += "&gt;"; break;
        case '"': markup += "&quot;"; break;
        case '\'': markup += "&#39;"; break;
        default: markup += letter; break;
        }
    }
    return markup;
}

} // namespace surefoot::detail
