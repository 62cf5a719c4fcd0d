#pragma once

#include <surefoot/error.hpp>

#include <string>

namespace surefoot::detail {

/// Throws `BadInput` with `otherwise` unless the condition holds.
inline void require(bool holds, const std::string& otherwise) {
    if (!holds) {
        throw BadInput(otherwise);
    }
}

} // namespace surefoot::detail
