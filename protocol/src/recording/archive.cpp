#include "recording/archive.hpp"

#include "recording/entries.hpp"
#include "wire/level_codec.hpp"

#include <surefoot/error.hpp>

#include <algorithm>

namespace surefoot::detail {
namespace {

/// The last item for which `is_reached` holds, or else the first.
template <class Item, class Test>
const Item& last_reached(const std::vector<Item>& items, Test is_reached) {
    return *(std::partition_point(items.begin() + 1, items.end(), is_reached) - 1);
}

[[noreturn]] void throw_unreadable() { throw_damaged("it changed while it was being read"); }

} // namespace

Archive::Archive(std::unique_ptr<std::istream> stream) : stream_(std::move(stream)) {
    const std::streamoff size =
        stream_ ? static_cast<std::streamoff>(stream_->seekg(0, std::ios::end).tellg()) : -1;
    if (size < 0) {
        throw BadInput("a recording must be read from a file that can seek");
    }
    end_ = static_cast<Offset>(size);
    check_preamble();
    Offset at = preamble_bytes;
    std::optional<Chunk> first = read_chunk(at);
    if (!first || !std::holds_alternative<RecordingHeader>(*first)) {
        throw_damaged("its header is not whole");
    }
    header_ = std::get<RecordingHeader>(std::move(*first));
    for (Offset next = at; !info_.finished; at = next) {
        const std::optional<Chunk> chunk = read_chunk(next);
        if (!chunk || !add_to_index(*chunk, at)) {
            break;
        }
    }
    if (key_frames_.empty()) {
        throw_damaged("it ends before its first tick");
    }
    for (Visit& visit : visits_) {
        std::stable_sort(
            visit.runs.begin(), visit.runs.end(),
            [](const PlatformRun& a, const PlatformRun& b) { return a.start < b.start; });
    }
    info_.simulation_version = header_.simulation_version;
    info_.tick_rate = header_.tick_rate;
    info_.first_tick = key_frames_.front().tick;
    info_.unread_bytes = end_ - at;
    end_ = at;
}

const Archive::KeyFrame& Archive::key_frame_for(Tick tick) const {
    return last_reached(key_frames_, [&](const KeyFrame& frame) { return frame.tick <= tick; });
}

const Archive::Visit& Archive::visit_at(Tick tick) const {
    return last_reached(visits_, [&](const Visit& visit) { return visit.tick <= tick; });
}

const Archive::Visit& Archive::visit_before(Offset end) const {
    return last_reached(visits_, [&](const Visit& visit) { return visit.offset < end; });
}

std::optional<Stretch> Archive::next_stretch(Offset& at) {
    while (at < end_) {
        std::optional<Chunk> chunk = read_chunk(at);
        if (!chunk) {
            throw_unreadable();
        }
        if (auto* stretch = std::get_if<Stretch>(&*chunk)) {
            return std::move(*stretch);
        }
    }
    return std::nullopt;
}

std::shared_ptr<const Level> Archive::load_level(const Visit& visit) {
    Offset at = visit.offset;
    const std::optional<Chunk> chunk = read_chunk(at);
    if (!chunk || !std::holds_alternative<LevelChange>(*chunk)) {
        throw_unreadable();
    }
    return std::make_shared<const Level>(decode_level(std::get<LevelChange>(*chunk).level));
}

bool Archive::read(Offset at, std::size_t size) {
    if (at + size > end_) {
        return false;
    }
    buffer_.resize(size);
    stream_->clear();
    stream_->seekg(static_cast<std::streamoff>(at));
    return stream_
        ->read(reinterpret_cast<char*>(buffer_.data()), static_cast<std::streamsize>(size))
        .good();
}

std::optional<Chunk> Archive::read_chunk(Offset& at) {
    if (!read(at, chunk_prefix_bytes)) {
        return std::nullopt;
    }
    const auto size = load<std::uint32_t>(buffer_.data(), 0);
    const auto checksum = load<std::uint64_t>(buffer_.data(), sizeof size);
    if (size > max_chunk_bytes || !read(at + chunk_prefix_bytes, size) ||
        chunk_checksum(buffer_) != checksum) {
        return std::nullopt;
    }
    at += chunk_prefix_bytes + size;
    return decode_chunk(buffer_);
}

void Archive::check_preamble() {
    if (!read(0, preamble_bytes) ||
        std::memcmp(buffer_.data(), recording_magic.data(), recording_magic.size()) != 0) {
        throw BadInput("this is not a Surefoot recording");
    }
    const auto format = load<std::uint32_t>(buffer_.data(), recording_magic.size());
    if (format != recording_format) {
        throw BadInput("the recording has format " + std::to_string(format) +
                       ", and this build reads format " + std::to_string(recording_format));
    }
}

/// False if the chunk cannot follow those before it.
bool Archive::add_to_index(const Chunk& chunk, Offset at) {
    if (const auto* change = std::get_if<LevelChange>(&chunk)) {
        if (!visits_.empty() && change->tick < visits_.back().tick) {
            return false;
        }
        visits_.push_back({change->tick, at, {}});
        return true;
    }
    if (const auto* stretch = std::get_if<Stretch>(&chunk)) {
        if (visits_.empty() ||
            (key_frames_.empty() ? !stretch->key : stretch->from < key_frames_.back().tick)) {
            return false;
        }
        if (stretch->key) {
            key_frames_.push_back({stretch->from, at});
        }
        std::vector<PlatformRun>& runs = visits_.back().runs;
        runs.insert(runs.end(), stretch->runs.begin(), stretch->runs.end());
        info_.last_tick = stretch->to;
        return true;
    }
    info_.finished = std::holds_alternative<RecordingEnd>(chunk);
    return info_.finished;
}

} // namespace surefoot::detail
