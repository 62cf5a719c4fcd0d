#pragma once

// The bytes inside a stretch: one entry for each thing that happened to a player.

#include "wire/byte_codec.hpp"

namespace surefoot::detail {

enum class EntryKind : std::uint8_t {
    /// The player's next tick: input and state.
    tick,
    /// The same, after a push and a list of commands.
    eventful_tick,
    joined,
    profile,
    /// A new body: tick and state.
    spawned,
    /// The same in a key frame, for a body that was there before.
    carried_over,
    left,
};

/// A value as the exact bits of each field.
using Row = std::vector<std::uint64_t>;

/// Reads the parts of entries. Throws `BadInput` where they make no sense.
class EntryReader : public ByteReader {
public:
    explicit EntryReader(Bytes bytes) : ByteReader(bytes, "the recording is damaged") {}

    std::pair<EntryKind, PlayerId> head();

private:
    std::uint32_t last_player_ = 0;
};

/// Appends the parts of entries to a stretch's bytes.
class EntryWriter : public ByteWriter {
public:
    using ByteWriter::ByteWriter;

    /// Empties the bytes for the next stretch.
    void restart();
    void head(EntryKind kind, PlayerId player);

private:
    std::uint32_t last_player_ = 0;
};

/// Codes a series of rows, each as a mask of the fields that differ from a forecast and then those
/// differences. The forecast is the last row, with floating fields carried on in a straight line.
class RowCoder {
public:
    explicit RowCoder(const std::vector<FieldInfo>& fields);
    /// For the keys of a profile, which are doubles and follow no line.
    explicit RowCoder(std::size_t keys);

    /// Forgets the series, so that the next row stands alone.
    void restart();
    void write(EntryWriter& out, std::span<const std::uint64_t> row);
    void read(EntryReader& in);
    /// The last one written or read.
    [[nodiscard]] const Row& row() const { return row_; }

private:
    struct Column {
        std::uint64_t slope = 0;
        /// 64 less the field's width.
        std::uint8_t spare_bits = 0;
        bool follows_line = false;
    };

    void advance(std::size_t index, std::uint64_t bits);

    std::vector<Column> columns_;
    Row row_;
    bool started_ = false;
};

[[noreturn]] void throw_damaged(const std::string& what);

} // namespace surefoot::detail
