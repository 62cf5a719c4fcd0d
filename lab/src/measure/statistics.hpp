#pragma once

// Summaries whose size does not grow with the length of a run.

#include <cstdint>
#include <vector>

namespace surefoot::detail {

/// A weighted mean, which is also a share or a rate.
struct Mean {
    double sum = 0;
    double weight = 0;

    void add(double amount, double its_weight = 1) {
        sum += amount;
        weight += its_weight;
    }
    [[nodiscard]] double value() const { return weight > 0 ? sum / weight : 0; }
    /// The mean of what was added after `earlier` was copied from this one.
    [[nodiscard]] double since(const Mean& earlier) const {
        return Mean{sum - earlier.sum, weight - earlier.weight}.value();
    }
};

/// Counts sizes in buckets that are under 1% wide.
class Histogram {
public:
    Histogram();

    void add(float size);
    [[nodiscard]] double max() const { return max_; }
    /// A size that at least `share` of those added do not exceed.
    [[nodiscard]] double percentile(double share) const;

private:
    std::vector<std::uint64_t> buckets_;
    std::uint64_t count_ = 0;
    float max_ = 0;
};

} // namespace surefoot::detail
