#include "report/figures.hpp"

#include "files/words.hpp"

#include <surefoot/error.hpp>

#include <algorithm>
#include <charconv>

namespace surefoot {
namespace detail {
namespace {

constexpr std::array all_figures{
    Figure{"players", &Report::players, Source::bots},
    Figure{"drops", &Report::drops, Source::bots},
    Figure{"player_ticks", &Report::player_ticks, Source::bots},
    Figure{"skipped_ticks", &Report::skipped_ticks, Source::bots},
    Figure{"corrections", &Report::corrections, Source::bots},
    Figure{"corrections_late_input", &Report::corrections_late_input, Source::bots},
    Figure{"corrections_contact", &Report::corrections_contact, Source::bots},
    Figure{"corrections_server_action", &Report::corrections_server_action, Source::bots},
    Figure{"corrections_nondeterminism", &Report::corrections_nondeterminism, Source::bots},
    Figure{"corrections_per_player_minute", &Report::corrections_per_player_minute, Source::bots},
    Figure{"corrected_m_per_player_minute", &Report::corrected_m_per_player_minute, Source::bots},
    Figure{"correction_m_p99", &Report::correction_m_p99, Source::bots},
    Figure{"correction_m_max", &Report::correction_m_max, Source::bots},
    Figure{"presses_sent", &Report::presses_sent, Source::bots},
    Figure{"presses_run", &Report::presses_run, Source::simulation},
    Figure{"round_trip_ms_mean", &Report::round_trip_ms_mean, Source::bots},
    Figure{"input_wait_ms_mean", &Report::input_wait_ms_mean, Source::simulation},
    Figure{"provisional_share", &Report::provisional_share, Source::simulation},
    Figure{"remotes_in_view", &Report::remotes_in_view, Source::bots},
    Figure{"remote_updates_per_snapshot", &Report::remote_updates_per_snapshot, Source::bots},
    Figure{"nearest16_fresh_share", &Report::nearest16_fresh_share, Source::simulation},
    Figure{"remote_error_m_p99", &Report::remote_error_m_p99, Source::simulation},
    Figure{"clean_remote_error_m_p99", &Report::clean_remote_error_m_p99, Source::simulation},
    Figure{"remote_delay_ms_mean", &Report::remote_delay_ms_mean, Source::simulation},
    Figure{"exact_snapshot_share", &Report::exact_snapshot_share, Source::simulation, false},
    Figure{"down_bytes_per_client_s", &Report::down_bytes_per_client_s, Source::bots},
    Figure{"up_bytes_per_client_s", &Report::up_bytes_per_client_s, Source::bots},
    Figure{"shots", &Report::shots, Source::simulation},
    Figure{"shot_hit_share", &Report::shot_hit_share, Source::simulation},
};

constexpr std::string_view game_prefix = "game.";
constexpr std::size_t name_column = 32;

template <class... Format> std::string formatted(double number, Format... format) {
    std::array<char, 32> text{};
    return {text.data(),
            std::to_chars(text.data(), text.data() + text.size(), number, format...).ptr};
}

std::string table_row(std::string_view name, const std::string& value) {
    return std::string(name) +
           std::string(name_column - std::min(name.size(), name_column - 1), ' ') + value + '\n';
}

/// Nothing for a counter that the game does not have.
std::optional<double> value_of(const std::string& field, const Report& report) {
    if (!is_game_counter(field)) {
        return figure_named(field).value(report);
    }
    for (const GameCounter& counter : report.game) {
        if (field.substr(game_prefix.size()) == counter.name) {
            return counter.value;
        }
    }
    return std::nullopt;
}

} // namespace

double Figure::value(const Report& report) const {
    return std::visit([&](auto its) { return static_cast<double>(report.*its); }, member);
}

std::string Figure::text(const Report& report) const { return short_text(value(report)); }

std::span<const Figure> figures() { return all_figures; }

const Figure& figure_named(std::string_view name) {
    std::vector<std::string> names;
    for (const Figure& figure : all_figures) {
        if (figure.name == name) {
            return figure;
        }
        names.emplace_back(figure.name);
    }
    throw BadInput("a limit has an " + unknown_key_message(name, names));
}

bool is_game_counter(std::string_view field) { return field.starts_with(game_prefix); }

bool can_check(const Limit& limit, Source source) {
    return is_game_counter(limit.field) ? source == Source::simulation
                                        : figure_named(limit.field).is_measured_by(source);
}

std::string exact_text(double number) {
    const bool whole = std::abs(number) < 1e15 && number == std::floor(number);
    return whole ? formatted(number, std::chars_format::fixed) : formatted(number);
}

std::string short_text(double number) {
    return std::abs(number) >= 1000 ? exact_text(std::round(number))
                                    : formatted(number, std::chars_format::general, 4);
}

std::vector<std::string> missed_limits(const Report& report, std::span<const Limit> limits,
                                       Source source) {
    std::vector<std::string> misses;
    if (!limits.empty() && report.player_ticks == 0) {
        misses.emplace_back(nothing_measured);
    }
    for (const Limit& limit : limits) {
        if (!can_check(limit, source)) {
            continue;
        }
        const std::optional<double> found = value_of(limit.field, report);
        const double value = found.value_or(0);
        if (!found) {
            misses.push_back("the game's rules have no counter " +
                             in_quotes(limit.field.substr(game_prefix.size())));
        } else if (!(value >= limit.min && value <= limit.max)) {
            const bool low = value < limit.min;
            const std::string bound = exact_text(low ? limit.min : limit.max);
            const std::string shown = short_text(value);
            misses.push_back(limit.field + " is " + (shown == bound ? exact_text(value) : shown) +
                             (low ? ", below the limit of " : ", above the limit of ") + bound);
        }
    }
    return misses;
}

std::string figure_table(const Report& report, Source source) {
    std::string table;
    for (const Figure& figure : all_figures) {
        if (figure.is_measured_by(source)) {
            table += table_row(figure.name, figure.text(report));
        }
    }
    for (const GameCounter& counter : report.game) {
        table += table_row(std::string(game_prefix) + counter.name, short_text(counter.value));
    }
    if (report.first_desync) {
        table += table_row("first_desync", to_string(*report.first_desync));
    }
    return table;
}

} // namespace detail

std::string to_string(const Report& report) {
    std::string text = detail::figure_table(report, detail::Source::simulation);
    for (const std::string& line : report.lost_bots) {
        text += line + '\n';
    }
    for (const std::string& line : report.misses) {
        text += "missed: " + line + '\n';
    }
    return text;
}

} // namespace surefoot
