#include "recording/entries.hpp"

#include <surefoot/error.hpp>

#include <algorithm>

namespace surefoot::detail {
namespace {

constexpr unsigned kind_bits = 3;

constexpr std::size_t mask_bytes(std::size_t fields) { return (fields + 7) / 8; }
constexpr std::byte mask_bit(std::size_t field) { return std::byte{1} << (field % 8); }

} // namespace

void throw_damaged(const std::string& what) { throw BadInput("the recording is damaged: " + what); }

std::pair<EntryKind, PlayerId> EntryReader::head() {
    const std::uint64_t code = number();
    const auto kind = static_cast<EntryKind>(code % (1U << kind_bits));
    if (kind > EntryKind::left) {
        throw_damaged("an entry is of an unknown kind");
    }
    last_player_ += static_cast<std::uint32_t>(unzigzag(code >> kind_bits));
    return {kind, PlayerId{last_player_}};
}

void EntryWriter::restart() {
    out().clear();
    last_player_ = 0;
}

void EntryWriter::head(EntryKind kind, PlayerId player) {
    const auto id = static_cast<std::uint32_t>(player);
    const std::uint64_t stride = zigzag(static_cast<std::int32_t>(id - last_player_));
    number(stride << kind_bits | static_cast<std::uint64_t>(kind));
    last_player_ = id;
}

RowCoder::RowCoder(const std::vector<FieldInfo>& fields) : row_(fields.size()) {
    columns_.reserve(fields.size());
    for (const FieldInfo& field : fields) {
        columns_.push_back(
            {0, static_cast<std::uint8_t>(64 - bit_width(field.type)), is_floating(field.type)});
    }
}

RowCoder::RowCoder(std::size_t keys) : columns_(keys), row_(keys) {}

void RowCoder::restart() {
    std::fill(row_.begin(), row_.end(), 0);
    for (Column& column : columns_) {
        column.slope = 0;
    }
    started_ = false;
}

// The line runs through a float's bits, not its value, so that it is exact on any CPU.
void RowCoder::advance(std::size_t index, std::uint64_t bits) {
    Column& column = columns_[index];
    column.slope = column.follows_line && started_ ? bits - row_[index] : 0;
    row_[index] = bits;
}

void RowCoder::write(EntryWriter& out, std::span<const std::uint64_t> row) {
    Blob& bytes = out.out();
    const std::size_t start = bytes.size();
    bytes.resize(start + mask_bytes(row.size()) + row.size() * max_number_bytes);
    std::byte* const mask = bytes.data() + start;
    std::byte* end = mask + mask_bytes(row.size());
    for (std::size_t i = 0; i < row.size(); ++i) {
        const unsigned spare = columns_[i].spare_bits;
        const std::uint64_t miss = (row[i] - row_[i] - columns_[i].slope) << spare;
        if (miss != 0) {
            mask[i / 8] |= mask_bit(i);
            end = put_number(end, zigzag(static_cast<std::int64_t>(miss) >> spare));
        }
        advance(i, row[i]);
    }
    bytes.resize(static_cast<std::size_t>(end - bytes.data()));
    started_ = true;
}

void RowCoder::read(EntryReader& in) {
    const Bytes mask = in.bytes(mask_bytes(row_.size()));
    for (std::size_t i = 0; i < row_.size(); ++i) {
        std::uint64_t bits = row_[i] + columns_[i].slope;
        if ((mask[i / 8] & mask_bit(i)) != std::byte{}) {
            bits += static_cast<std::uint64_t>(in.signed_number());
        }
        advance(i, bits << columns_[i].spare_bits >> columns_[i].spare_bits);
    }
    started_ = true;
}

} // namespace surefoot::detail
