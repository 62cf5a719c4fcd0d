#pragma once

#include <string>
#include <string_view>

namespace surefoot::detail {

/// Any bytes as one line of HTML or SVG text, which may also stand inside an attribute's quotes.
std::string escaped(std::string_view text);

} // namespace surefoot::detail
