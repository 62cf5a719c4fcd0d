#pragma once

// Summaries whose size does not grow with the length of a run.

#include <array>
#include <cstdint>
#include <map>

namespace surefoot::detail {

/// A weighted mean, which is also a share or a rate.
struct Mean {
    double sum = 0;
    double weight = 0;

    void add(double amount, double its_weight = 1) {
        sum += amount;
        weight += its_weight;
    }
    void add(const Mean& other) { add(other.sum, other.weight); }
    [[nodiscard]] double value() const { return weight > 0 ? sum / weight : 0; }
    /// The mean of what was added after `earlier` was copied from this one.
    [[nodiscard]] double since(const Mean& earlier) const {
        return Mean{sum - earlier.sum, weight - earlier.weight}.value();
    }
};

/// Counts sizes in buckets that are under 1% wide.
class Histogram {
public:
    void add(float size);
    void add(const Histogram& other);
    [[nodiscard]] double max() const { return max_; }
    /// A size that at least `share` of those added do not exceed.
    [[nodiscard]] double percentile(double share) const;

private:
    /// Makes room for it first.
    std::uint64_t& count_in(std::uint32_t bucket);

    /// The counts of each power of two that has been used, as every player has histograms.
    std::map<std::uint32_t, std::array<std::uint64_t, 128>> pages_;
    std::uint64_t count_ = 0;
    float max_ = 0;
};

} // namespace surefoot::detail
