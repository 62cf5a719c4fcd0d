#pragma once

#include <string>
#include <string_view>

namespace surefoot::window {

/// Writes a file all at once: a crash or a full disk leaves the old one whole. It follows symbolic
/// links, keeps the old permissions and makes missing folders. Throws `Error`.
void replace_file(const std::string& path, std::string_view contents);

} // namespace surefoot::window
