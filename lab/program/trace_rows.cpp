#include "trace_rows.hpp"

#include <array>
#include <charconv>
#include <ostream>

namespace surefoot::lab_program {
namespace {

void append_number(std::string& row, double number) {
    std::array<char, 320> text{}; // holds any double
    const auto end =
        std::to_chars(text.data(), text.data() + text.size(), number, std::chars_format::fixed, 6);
    const std::string_view digits(text.data(), end.ptr - text.data());
    row += ',';
    row += digits == "-0.000000" ? digits.substr(1) : digits;
}

} // namespace

void print_trace_header(std::ostream& out) {
    out << "tick,x,y,z,vx,vy,vz,yaw,grounded,crouched,wall_jumps,hash\n";
}

void print_trace_row(std::ostream& out, Tick tick, const CharacterState& state,
                     std::uint64_t hash) {
    std::string row = std::to_string(tick.number);
    for (const double number : {state.position.x, state.position.y, state.position.z}) {
        append_number(row, number);
    }
    for (const float number : {state.velocity.x, state.velocity.y, state.velocity.z, state.yaw}) {
        append_number(row, number);
    }
    row += state.grounded ? ",1" : ",0";
    row += state.crouched ? ",1," : ",0,";
    out << row << std::to_string(state.wall_jumps) << ',' << hash_text(hash) << '\n';
}

std::string hash_text(std::uint64_t hash) {
    std::string text(16, '0');
    for (auto digit = text.rbegin(); digit != text.rend(); ++digit, hash >>= 4U) {
        *digit = "0123456789abcdef"[hash & 0xfU];
    }
    return text;
}

} // namespace surefoot::lab_program
