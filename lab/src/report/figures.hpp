#pragma once

// A report's numbers by name, for tables, JSON, pages and limits.

#include <surefoot/report.hpp>

#include <variant>

namespace surefoot::detail {

/// What made a report. Bots cannot see inside the server, so they measure less.
enum class Source : std::uint8_t { bots, simulation };

inline constexpr std::string_view nothing_measured =
    "nothing was measured: no player played past their first 2 s";

struct Figure {
    std::string_view name;
    std::variant<std::uint64_t Report::*, double Report::*> member;
    Source needs;
    bool for_each_player = true;

    [[nodiscard]] bool is_measured_by(Source source) const { return source >= needs; }
    [[nodiscard]] double value(const Report& report) const;
    /// Counts in full, and the rest to four digits.
    [[nodiscard]] std::string text(const Report& report) const;
};

std::span<const Figure> figures();

/// Throws `BadInput` if there is none.
const Figure& figure_named(std::string_view name);

/// Whether a limit's field is `game.NAME`.
bool is_game_counter(std::string_view field);

/// Whether a limit can be checked on a report from this source.
bool can_check(const Limit& limit, Source source);

/// The shortest text that reads back as this number, in any locale.
std::string exact_text(double number);

/// A number to four digits, or in whole if it has more before the point.
std::string short_text(double number);

/// A line for each limit that the report misses, of those that its source measures.
std::vector<std::string> missed_limits(const Report& report, std::span<const Limit> limits,
                                       Source source);

/// The figures that the source measures, and the first correction, one to a line.
std::string figure_table(const Report& report, Source source);

} // namespace surefoot::detail
