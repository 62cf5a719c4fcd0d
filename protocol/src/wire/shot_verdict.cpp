#include "wire/flat_buffer.hpp"

#include <surefoot/shot_verdict.hpp>

#include <verdict_generated.h>

namespace surefoot {

std::vector<std::byte> detail::encode_verdict(const ShotVerdict& verdict) {
    flatbuffers::FlatBufferBuilder builder;
    builder.Finish(fb::CreateShotVerdict(builder, verdict.tick.number,
                                         static_cast<std::uint32_t>(verdict.target),
                                         verdict.distance));
    return detail::bytes_of(builder);
}

std::optional<ShotVerdict> decode_verdict(Bytes message) {
    const detail::Verified<fb::ShotVerdict> buffer(message, 1);
    const fb::ShotVerdict* verdict = buffer.root();
    if (verdict == nullptr || !std::isfinite(verdict->distance())) {
        return std::nullopt;
    }
    return ShotVerdict{{verdict->tick()}, PlayerId{verdict->target()}, verdict->distance()};
}

} // namespace surefoot
