#include "recording/chunk_file.hpp"

#include <surefoot/error.hpp>

#include <algorithm>

namespace surefoot::detail {
namespace {

/// A chunk's prefix, and the offset of its FlatBuffer's root.
constexpr std::size_t telltale_bytes = chunk_prefix_bytes + sizeof(std::uint32_t);

/// The size of the payload if a chunk could start with these bytes, or else 0.
std::uint32_t likely_size(const std::byte* telltale) {
    constexpr std::uint32_t farthest_root = 32;
    const auto size = load<std::uint32_t>(telltale, 0);
    const auto root = load<std::uint32_t>(telltale, chunk_prefix_bytes);
    const bool is_likely = size % 4 == 0 && root % 4 == 0 && root > 0 && root <= farthest_root &&
                           root < size && size <= max_chunk_bytes;
    return is_likely ? size : 0;
}

} // namespace

ChunkFile::ChunkFile(std::unique_ptr<std::istream> stream) : stream_(std::move(stream)) {
    const std::streamoff end =
        stream_ ? static_cast<std::streamoff>(stream_->seekg(0, std::ios::end).tellg()) : -1;
    if (end < 0) {
        throw BadInput("a recording must be read from a file that can seek");
    }
    size_ = static_cast<Offset>(end);
    search_allowance_ = 8 * size_;
    if (!read(0, preamble_bytes, buffer_) ||
        std::memcmp(buffer_.data(), recording_magic.data(), recording_magic.size()) != 0) {
        throw BadInput("this is not a Surefoot recording");
    }
    format_ = load<std::uint32_t>(buffer_.data(), recording_magic.size());
    if (format_ < 1 || format_ > recording_format) {
        throw BadInput("the recording has format " + std::to_string(format_) +
                       ", and this build reads formats 1 to " + std::to_string(recording_format));
    }
}

std::optional<ChunkFile::Found> ChunkFile::chunk_at(Offset at) {
    if (!read(at, chunk_prefix_bytes, buffer_)) {
        return std::nullopt;
    }
    const auto payload_size = load<std::uint32_t>(buffer_.data(), 0);
    const std::uint64_t checksum = stated_checksum(buffer_);
    if (payload_size > max_chunk_bytes || !read(at + chunk_prefix_bytes, payload_size, buffer_) ||
        chunk_checksum(buffer_) != checksum) {
        return std::nullopt;
    }
    std::optional<Chunk> chunk = decode_chunk(buffer_);
    if (!chunk) {
        return std::nullopt;
    }
    return Found{std::move(*chunk), checksum, at, at + chunk_prefix_bytes + payload_size};
}

std::optional<ChunkFile::Found> ChunkFile::chunk_from(Offset at) {
    constexpr Offset window_bytes = 4096;
    if (std::optional<Found> found = chunk_at(at)) {
        return found;
    }
    Blob window;
    for (++at; at + telltale_bytes <= size_;) {
        if (!read(at, std::min(window_bytes, size_ - at), window)) {
            break;
        }
        for (std::size_t index = 0; index + telltale_bytes <= window.size(); ++index, ++at) {
            const std::uint32_t cost = likely_size(&window[index]);
            if (cost == 0 || cost > search_allowance_ || cost > size_ - at) {
                continue;
            }
            if (std::optional<Found> found = chunk_at(at)) {
                return found;
            }
            search_allowance_ -= cost;
        }
    }
    return std::nullopt;
}

bool ChunkFile::read(Offset at, std::size_t size, Blob& into) {
    if (at + size > size_) {
        return false;
    }
    into.resize(size);
    stream_->clear();
    stream_->seekg(static_cast<std::streamoff>(at));
    return stream_->read(reinterpret_cast<char*>(into.data()), static_cast<std::streamsize>(size))
        .good();
}

} // namespace surefoot::detail
