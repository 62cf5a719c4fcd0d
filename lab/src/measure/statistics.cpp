#include "measure/statistics.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <limits>

namespace surefoot::detail {
namespace {

// Positive floats sort as their bits do, so a bucket is a float's exponent and 7 leading digits.
constexpr unsigned dropped_bits = 16;
constexpr std::uint32_t page_buckets = 128;
constexpr float largest = std::numeric_limits<float>::max();

constexpr std::uint32_t bucket_of(float size) {
    return std::bit_cast<std::uint32_t>(size) >> dropped_bits;
}

float top_of(std::uint32_t bucket) {
    return bucket == 0 ? 0 : std::bit_cast<float>(((bucket + 1) << dropped_bits) - 1);
}

} // namespace

std::uint64_t& Histogram::count_in(std::uint32_t bucket) {
    return pages_[bucket / page_buckets][bucket % page_buckets];
}

void Histogram::add(float size) {
    size = std::isfinite(size) ? std::abs(size) : largest;
    ++count_in(bucket_of(size));
    ++count_;
    max_ = std::max(max_, size);
}

void Histogram::add(const Histogram& other) {
    for (const auto& [page, counts] : other.pages_) {
        auto& own = pages_[page];
        std::transform(own.begin(), own.end(), counts.begin(), own.begin(), std::plus<>());
    }
    count_ += other.count_;
    max_ = std::max(max_, other.max_);
}

double Histogram::percentile(double share) const {
    const double needed = share * static_cast<double>(count_);
    std::uint64_t seen = 0;
    for (const auto& [page, counts] : pages_) {
        for (std::uint32_t place = 0; place < page_buckets; ++place) {
            seen += counts[place];
            if (static_cast<double>(seen) >= needed) {
                return std::min(top_of(page * page_buckets + place), max_);
            }
        }
    }
    return max_;
}

} // namespace surefoot::detail
