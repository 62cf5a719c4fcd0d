#pragma once

#include <stdexcept>

namespace surefoot {

/// A failure at run time, such as a port in use. `what()` is one line that names the cause.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A file, a setting or an argument is wrong. `what()` names it and says why.
class BadInput : public Error {
public:
    using Error::Error;
};

} // namespace surefoot
