#pragma once

namespace surefoot::detail {

/// Follows how a moment on the server's clock maps to the client's, through one direction of the
/// link, from noisy samples. All times are seconds. It is a Kalman filter on offset and drift that
/// ignores a stray sample but believes a run of them on one side, as after a change of route.
/// A stall gives such a run too, so it believes a new delay only if that holds steady.
class ClockFilter {
public:
    /// What more delay on the link does to a sample's local time.
    enum class Delay : bool { makes_earlier, makes_later };

    explicit ClockFilter(Delay delay) : delay_sign_(delay == Delay::makes_later ? 1 : -1) {}

    void add(double server, double local);

    [[nodiscard]] bool has_samples() const { return samples_ > 0; }
    [[nodiscard]] double local_at(double server) const {
        return server + offset_ + drift_ * (server - anchor_);
    }
    [[nodiscard]] double server_at(double local) const {
        return anchor_ + (local - anchor_ - offset_) / (1 + drift_);
    }
    /// How much faster the client's clock runs, as a share.
    [[nodiscard]] double drift() const { return drift_; }
    /// The mean distance of a sample from the estimate.
    [[nodiscard]] double jitter() const { return jitter_; }

private:
    void move_anchor(double server);
    void weigh(double miss);
    void watch_for_creep(double miss);
    void watch_for_step(double server, double miss, double limit);
    void shift(double seconds);

    double delay_sign_;
    int samples_ = 0;
    double anchor_ = 0;
    double offset_ = 0;
    double drift_ = 0;
    double jitter_ = 0.008;
    double offset_variance_ = 0.02 * 0.02;
    double covariance_ = 0;
    double drift_variance_ = 0.015 * 0.015;
    double last_miss_ = 0;

    /// The latest samples that all missed on one side.
    struct Run {
        int samples = 0;
        double recent_miss = 0;
    } run_;
    /// The latest samples that were all strays on one side.
    struct Strays {
        int samples = 0;
        double since = 0;
        double first = 0;
        double least = 0;
    } strays_;
};

} // namespace surefoot::detail
