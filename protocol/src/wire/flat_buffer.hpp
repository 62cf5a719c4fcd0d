#pragma once

#include "game/schema.hpp"

#include <surefoot/transport.hpp>

#include <flatbuffers/flatbuffers.h>

namespace surefoot::detail {

/// A FlatBuffer from outside, copied to aligned storage because the verifier assumes alignment.
template <class Root> class Verified {
public:
    Verified(Bytes bytes, flatbuffers::uoffset_t max_tables) : storage_(bytes.size() / 8 + 1) {
        constexpr flatbuffers::uoffset_t max_depth = 8;
        if (bytes.empty() || bytes.size() >= FLATBUFFERS_MAX_BUFFER_SIZE) {
            return;
        }
        std::memcpy(storage_.data(), bytes.data(), bytes.size());
        flatbuffers::Verifier verifier(reinterpret_cast<const std::uint8_t*>(storage_.data()),
                                       bytes.size(), max_depth, max_tables);
        valid_ = verifier.VerifyBuffer<Root>(nullptr);
    }

    /// Null if the bytes were not a `Root`.
    [[nodiscard]] const Root* root() const {
        return valid_ ? flatbuffers::GetRoot<Root>(storage_.data()) : nullptr;
    }

private:
    std::vector<std::uint64_t> storage_;
    bool valid_ = false;
};

/// A copy of one element. The verifier checks only 4-byte alignment for a vector, so a struct that
/// holds a double or a long must not be read in place.
template <class Struct>
Struct element(const flatbuffers::Vector<const Struct*>& vector, flatbuffers::uoffset_t index) {
    return load<Struct>(vector.Data(), index * sizeof(Struct));
}

inline auto pack_bytes(flatbuffers::FlatBufferBuilder& builder, const Blob& bytes) {
    static constexpr std::uint8_t nothing = 0; // FlatBuffers passes even a null pointer to memcpy
    return builder.CreateVector(bytes.empty() ? &nothing
                                              : reinterpret_cast<const std::uint8_t*>(bytes.data()),
                                bytes.size());
}

inline Blob unpack_bytes(const flatbuffers::Vector<std::uint8_t>& packed) {
    const auto* first = reinterpret_cast<const std::byte*>(packed.data());
    return {first, first + packed.size()};
}

inline Blob bytes_of(const flatbuffers::FlatBufferBuilder& finished) {
    const auto* first = reinterpret_cast<const std::byte*>(finished.GetBufferPointer());
    return {first, first + finished.GetSize()};
}

} // namespace surefoot::detail
