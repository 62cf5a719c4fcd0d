#include "predictor/clock_filter.hpp"

#include <algorithm>
#include <cmath>

namespace surefoot::detail {
namespace {

// How far the offset and the drift are expected to wander in a second.
constexpr double offset_wander = 0.002;
constexpr double drift_wander = 0.0002;
constexpr int strays_to_believe = 4;
constexpr int samples_to_believe = 10;
/// A new delay must hold for twice its own length, or for this many seconds.
constexpr double longest_patience = 1.5;
constexpr double max_drift = 0.5;
constexpr double max_jitter = 0.25;

} // namespace

void ClockFilter::add(double server, double local) {
    if (samples_ == 0) {
        samples_ = 1;
        anchor_ = server;
        offset_ = local - server;
        return;
    }
    move_anchor(std::max(server, anchor_));
    const double miss = local - local_at(server);
    const double limit = 4 * jitter_ + 0.008 + 3 * std::sqrt(offset_variance_);
    const bool is_stray = std::abs(miss) > limit;
    if (!is_stray) {
        weigh(miss);
        strays_ = {};
    }
    // A long run of strays is a queue or a new route, and says nothing about the usual samples.
    if (strays_.samples < strays_to_believe) {
        // From one sample to the next, so that a change of route does not pass for jitter.
        constexpr double deviation_per_step = 0.75;
        constexpr int remembered = 50;
        const double deviation = deviation_per_step * std::abs(miss - last_miss_);
        samples_ = std::min(samples_ + 1, remembered);
        jitter_ += (std::min({deviation, limit, max_jitter}) - jitter_) / (samples_ + 2);
        watch_for_creep(std::clamp(miss, -limit, limit));
    } else {
        run_ = {};
    }
    if (is_stray) {
        watch_for_step(server, miss, limit);
    }
    last_miss_ = local - local_at(server);
}

void ClockFilter::move_anchor(double server) {
    const double span = server - anchor_;
    anchor_ = server;
    offset_ += drift_ * span;
    const double aged = std::min(span, 60.0);
    offset_variance_ +=
        aged * (2 * covariance_ + aged * drift_variance_ + offset_wander * offset_wander);
    covariance_ += aged * drift_variance_;
    drift_variance_ += aged * drift_wander * drift_wander;
}

void ClockFilter::weigh(double miss) {
    const double noise = std::max(1.25 * jitter_, 0.003);
    const double total = offset_variance_ + noise * noise;
    const double offset_gain = offset_variance_ / total;
    const double drift_gain = covariance_ / total;
    offset_ += offset_gain * miss;
    drift_ = std::clamp(drift_ + drift_gain * miss, -max_drift, max_drift);
    drift_variance_ = std::max(0.0, drift_variance_ - drift_gain * covariance_);
    covariance_ *= 1 - offset_gain;
    offset_variance_ *= 1 - offset_gain;
}

void ClockFilter::watch_for_creep(double miss) {
    if (run_.samples == 0 || (miss > 0) != (run_.recent_miss > 0)) {
        run_ = {};
    }
    ++run_.samples;
    run_.recent_miss += (miss - run_.recent_miss) / std::min(run_.samples, samples_to_believe);
    if (run_.samples >= samples_to_believe && std::abs(run_.recent_miss) > 2 * jitter_ + 0.004) {
        shift(run_.recent_miss);
    }
}

void ClockFilter::watch_for_step(double server, double miss, double limit) {
    if (strays_.samples == 0 || (miss > 0) != (strays_.first > 0)) {
        strays_ = {0, server, miss, miss};
    }
    // No queue makes a packet early, and one that drains makes each less late than the last.
    const double delay = miss * delay_sign_;
    const double first_delay = strays_.first * delay_sign_;
    if (delay > 0 && delay < first_delay - std::max(limit, first_delay / 4)) {
        strays_ = {strays_.samples, server, miss, miss};
    }
    ++strays_.samples;
    strays_.least = std::abs(miss) < std::abs(strays_.least) ? miss : strays_.least;
    const double patience = std::min(2 * strays_.least * delay_sign_, longest_patience);
    if (strays_.samples >= strays_to_believe && server - strays_.since >= patience) {
        shift(strays_.least);
    }
}

void ClockFilter::shift(double seconds) {
    offset_ += seconds;
    offset_variance_ += 0.02 * 0.02;
    run_ = {};
    strays_ = {};
}

} // namespace surefoot::detail
