#pragma once

#include "recording/chunk.hpp"

#include <istream>

namespace surefoot::detail {

/// Reads the chunks of a recording's file, in any order.
class ChunkFile {
public:
    using Offset = std::uint64_t;

    struct Found {
        Chunk chunk;
        std::uint64_t checksum = 0;
        Offset start = 0;
        Offset end = 0;
    };

    /// Throws `BadInput` if the stream does not start as a recording of a known format.
    explicit ChunkFile(std::unique_ptr<std::istream> stream);

    [[nodiscard]] std::uint32_t format() const { return format_; }
    [[nodiscard]] Offset size() const { return size_; }

    /// Nothing unless a whole chunk starts there.
    std::optional<Found> chunk_at(Offset at);
    /// The first whole chunk that starts there or later.
    std::optional<Found> chunk_from(Offset at);

private:
    bool read(Offset at, std::size_t size, Blob& into);

    std::unique_ptr<std::istream> stream_;
    Offset size_ = 0;
    std::uint32_t format_ = 0;
    /// What searches may yet read of chunks that prove not to be whole, so that no file makes them
    /// slow.
    std::uint64_t search_allowance_ = 0;
    Blob buffer_;
};

} // namespace surefoot::detail
