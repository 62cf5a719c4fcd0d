#include "measure/statistics.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace surefoot::detail {
namespace {

// Positive floats sort as their bits do, so a bucket is a float's exponent and 7 leading digits.
constexpr unsigned dropped_bits = 16;
constexpr float largest = std::numeric_limits<float>::max();

constexpr std::uint32_t bucket_of(float size) {
    return std::bit_cast<std::uint32_t>(size) >> dropped_bits;
}

float top_of(std::uint32_t bucket) {
    return bucket == 0 ? 0 : std::bit_cast<float>(((bucket + 1) << dropped_bits) - 1);
}

} // namespace

Histogram::Histogram() : buckets_(bucket_of(largest) + 1) {}

void Histogram::add(float size) {
    size = std::isfinite(size) ? std::abs(size) : largest;
    ++buckets_[bucket_of(size)];
    ++count_;
    max_ = std::max(max_, size);
}

double Histogram::percentile(double share) const {
    const double needed = share * static_cast<double>(count_);
    std::uint64_t seen = 0;
    for (std::uint32_t bucket = 0; bucket < buckets_.size(); ++bucket) {
        seen += buckets_[bucket];
        if (static_cast<double>(seen) >= needed) {
            return std::min(top_of(bucket), max_);
        }
    }
    return max_;
}

} // namespace surefoot::detail
