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
    }
    // From one sample to the next, so that a change of route does not pass for jitter.
    constexpr double deviation_per_step = 0.75;
    constexpr int remembered = 50;
    const double deviation = deviation_per_step * std::abs(miss - last_miss_);
    samples_ = std::min(samples_ + 1, remembered);
    jitter_ += (std::min({deviation, limit, max_jitter}) - jitter_) / (samples_ + 2);
    watch_for_shift(miss, is_stray);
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

void ClockFilter::watch_for_shift(double miss, bool is_stray) {
    if (run_.samples == 0 || (miss > 0) != (run_.recent_miss > 0)) {
        run_ = {};
    }
    ++run_.samples;
    run_.recent_miss += (miss - run_.recent_miss) / std::min(run_.samples, samples_to_believe);
    run_.strays = is_stray ? run_.strays + 1 : 0;
    if (run_.strays == 1 || std::abs(miss) < std::abs(run_.least_stray)) {
        run_.least_stray = miss;
    }
    const bool is_plain = run_.strays == strays_to_believe;
    if (is_plain ||
        (run_.samples >= samples_to_believe && std::abs(run_.recent_miss) > 2 * jitter_ + 0.004)) {
        offset_ += is_plain ? run_.least_stray : run_.recent_miss;
        offset_variance_ += 0.02 * 0.02;
        run_ = {};
    }
}

} // namespace surefoot::detail
