#pragma once

#include <surefoot/transport.hpp>

#include <fstream>
#include <optional>
#include <string>

namespace surefoot::cli {

/// Tried before a run, so that a bad path does not waste it, and emptied only by the first write.
class OutputFile {
public:
    /// Throws `BadInput`.
    explicit OutputFile(std::string path);
    /// Nothing for an empty path.
    static std::optional<OutputFile> if_named(const std::string& path);

    /// These throw `Error`.
    void write(Bytes bytes);
    void write(std::string_view text) { write(std::as_bytes(std::span(text))); }

private:
    [[nodiscard]] std::string failure() const;

    std::string path_;
    std::ofstream file_;
};

} // namespace surefoot::cli
