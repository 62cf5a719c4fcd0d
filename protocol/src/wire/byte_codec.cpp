#include "wire/byte_codec.hpp"

#include <algorithm>

namespace surefoot::detail {

void ByteReader::fail(std::string_view what) const {
    throw BadInput(std::string(complaint_).append(": ").append(what));
}

std::uint64_t ByteReader::number() {
    std::uint64_t value = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
        const auto byte = plain<std::uint8_t>();
        value |= std::uint64_t{byte & 0x7fU} << shift;
        if (byte < 0x80) {
            return value;
        }
    }
    fail("a number is too long");
}

Bytes ByteReader::bytes(std::uint64_t count) {
    if (count > rest_.size()) {
        fail("an entry runs past its end");
    }
    const Bytes taken = rest_.first(count);
    rest_ = rest_.subspan(count);
    return taken;
}

Command ByteReader::command() {
    Command command{plain<Command::Kind>()};
    switch (command.kind) {
    case Command::Kind::impulse: command.velocity = vector(); break;
    case Command::Kind::teleport:
    case Command::Kind::respawn:
        command.spawn = {{plain<double>(), plain<double>(), plain<double>()}, plain<float>()};
        break;
    case Command::Kind::assign:
    case Command::Kind::end_projectile:
        command.field = plain<std::uint16_t>();
        command.bits = number();
        break;
    case Command::Kind::of_game:
        command.type = plain<GameTypeId>();
        command.size = plain<std::uint8_t>();
        if (command.size > command.packed.size()) {
            fail("a command is too long");
        }
        std::ranges::copy(bytes(command.size), command.packed.begin());
        break;
    default: fail("a command is of an unknown kind");
    }
    return command;
}

void ByteReader::fields(std::span<const FieldInfo> fields, void* value) {
    if (!unpack_fields(fields, bytes(packed_size(fields)), value)) {
        fail("a number is not finite");
    }
}

void ByteWriter::number(std::uint64_t value) {
    std::array<std::byte, max_number_bytes> code{};
    bytes({code.data(), put_number(code.data(), value)});
}

void ByteWriter::bytes(Bytes value) {
    for (const std::byte byte : value) {
        out_.push_back(byte);
    }
}

void ByteWriter::command(const Command& command) {
    plain(command.kind);
    switch (command.kind) {
    case Command::Kind::impulse: vector(command.velocity); break;
    case Command::Kind::teleport:
    case Command::Kind::respawn:
        plain(std::array{command.spawn.position.x, command.spawn.position.y,
                         command.spawn.position.z});
        plain(command.spawn.yaw);
        break;
    case Command::Kind::assign:
    case Command::Kind::end_projectile:
        plain(command.field);
        number(command.bits);
        break;
    case Command::Kind::of_game:
        plain(command.type);
        plain(command.size);
        bytes(std::span(command.packed).first(command.size));
        break;
    }
}

void ByteWriter::fields(std::span<const FieldInfo> fields, const void* value) {
    const std::size_t start = out_.size();
    out_.resize(start + packed_size(fields));
    pack_fields(fields, value, out_.data() + start);
}

} // namespace surefoot::detail
