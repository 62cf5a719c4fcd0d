#include "recording/entries.hpp"

#include <surefoot/error.hpp>

#include <algorithm>

namespace surefoot::detail {
namespace {

constexpr unsigned kind_bits = 3;
constexpr std::size_t max_number_bytes = 10;

constexpr std::uint64_t zigzag(std::int64_t value) {
    return (static_cast<std::uint64_t>(value) << 1U) ^ static_cast<std::uint64_t>(value >> 63U);
}

constexpr std::int64_t unzigzag(std::uint64_t code) {
    return static_cast<std::int64_t>((code >> 1U) ^ (0 - (code & 1U)));
}

/// Seven bits a byte, low ones first. Returns the end.
std::byte* put_number(std::byte* at, std::uint64_t value) {
    for (; value >= 0x80; value >>= 7U) {
        *at++ = static_cast<std::byte>(value | 0x80U);
    }
    *at++ = static_cast<std::byte>(value);
    return at;
}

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

std::uint64_t EntryReader::number() {
    std::uint64_t value = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
        const auto byte = plain<std::uint8_t>();
        value |= std::uint64_t{byte & 0x7fU} << shift;
        if (byte < 0x80) {
            return value;
        }
    }
    throw_damaged("a number is too long");
}

std::int64_t EntryReader::signed_number() { return unzigzag(number()); }

Bytes EntryReader::bytes(std::uint64_t count) {
    if (count > rest_.size()) {
        throw_damaged("an entry runs past its chunk");
    }
    const Bytes taken = rest_.first(count);
    rest_ = rest_.subspan(count);
    return taken;
}

Vec3 EntryReader::vector() { return {plain<float>(), plain<float>(), plain<float>()}; }

Command EntryReader::command() {
    Command command{plain<Command::Kind>()};
    switch (command.kind) {
    case Command::Kind::impulse: command.velocity = vector(); break;
    case Command::Kind::teleport:
    case Command::Kind::respawn:
        command.spawn = {{plain<double>(), plain<double>(), plain<double>()}, plain<float>()};
        break;
    case Command::Kind::assign:
        command.field = plain<std::uint16_t>();
        command.bits = number();
        break;
    default: throw_damaged("a command is of an unknown kind");
    }
    return command;
}

void EntryWriter::restart() {
    out_.clear();
    last_player_ = 0;
}

void EntryWriter::head(EntryKind kind, PlayerId player) {
    const auto id = static_cast<std::uint32_t>(player);
    const std::uint64_t stride = zigzag(static_cast<std::int32_t>(id - last_player_));
    number(stride << kind_bits | static_cast<std::uint64_t>(kind));
    last_player_ = id;
}

void EntryWriter::number(std::uint64_t value) {
    std::array<std::byte, max_number_bytes> code{};
    bytes({code.data(), put_number(code.data(), value)});
}

void EntryWriter::signed_number(std::int64_t value) { number(zigzag(value)); }

void EntryWriter::bytes(Bytes value) {
    for (const std::byte byte : value) {
        out_.push_back(byte);
    }
}

void EntryWriter::vector(Vec3 value) { plain(std::array{value.x, value.y, value.z}); }

void EntryWriter::command(const Command& command) {
    plain(command.kind);
    if (command.kind == Command::Kind::impulse) {
        vector(command.velocity);
    } else if (command.kind == Command::Kind::assign) {
        plain(command.field);
        number(command.bits);
    } else {
        const Position& at = command.spawn.position;
        plain(std::array{at.x, at.y, at.z});
        plain(command.spawn.yaw);
    }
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
    Blob& bytes = out.out_;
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
