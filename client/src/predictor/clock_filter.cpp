#include "predictor/clock_filter.hpp"

#include <algorithm>
#include <cmath>

namespace surefoot::detail {
namespace {

// How far the offset and the drift are expected to wander in a second.
constexpr double offset_wander = 0.002;
constexpr double drift_wander = 0.0002;
constexpr int strays_to_believe = 4;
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
    if (std::abs(miss) > limit) {
        distrust(miss);
    } else {
        weigh(miss);
    }
    constexpr int remembered = 50;
    samples_ = std::min(samples_ + 1, remembered);
    jitter_ += (std::min({std::abs(miss), limit, max_jitter}) - jitter_) / (samples_ + 2);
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
    strays_ = 0;
}

void ClockFilter::distrust(double miss) {
    if (strays_ == 0 || (miss > 0) != (least_stray_ > 0)) {
        strays_ = 0;
        least_stray_ = miss;
    } else if (std::abs(miss) < std::abs(least_stray_)) {
        least_stray_ = miss;
    }
    if (++strays_ == strays_to_believe) {
        strays_ = 0;
        offset_ += least_stray_;
        offset_variance_ += 0.02 * 0.02;
    }
}

} // namespace surefoot::detail
