#include "files/words.hpp"

#include <surefoot/error.hpp>
#include <surefoot/telemetry.hpp>

namespace surefoot {

double& Telemetry::counter(std::string_view name, std::string_view help) {
    return value_of(Metric::Kind::counter, name, help);
}

double& Telemetry::gauge(std::string_view name, std::string_view help) {
    return value_of(Metric::Kind::gauge, name, help);
}

void Telemetry::log(std::string_view message, Severity severity) const {
    if (on_log_) {
        on_log_(severity, message);
    }
}

double& Telemetry::value_of(Metric::Kind kind, std::string_view name, std::string_view help) {
    const auto refusal = [name](const std::string& why) {
        return BadInput("the metric " + detail::in_quotes(name) + " " + why);
    };
    for (Metric& metric : metrics_) {
        if (metric.name == name) {
            if (metric.kind != kind) {
                throw refusal("cannot be both a counter and a gauge");
            }
            return metric.value;
        }
    }
    if (name.empty() ||
        name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") != std::string::npos) {
        throw refusal("must be named with lower-case letters, digits and _");
    }
    if (name.ends_with("_total")) {
        throw refusal("must not end in _total, which the daemon adds to counters");
    }
    if (metrics_.size() == max_metrics) {
        throw refusal("is past the limit of " + std::to_string(max_metrics));
    }
    metrics_.push_back({std::string(name), std::string(help), kind});
    return metrics_.back().value;
}

} // namespace surefoot
