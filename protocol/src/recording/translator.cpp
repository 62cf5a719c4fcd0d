#include "recording/translator.hpp"

#include "game/declared_names.hpp"
#include "wire/text.hpp"

#include <surefoot/error.hpp>

#include <algorithm>
#include <bit>

namespace surefoot::detail {
namespace {

template <class Item> bool same_layout(const std::vector<Item>& a, const std::vector<Item>& b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(), [](const Item& x, const Item& y) {
        return x.name == y.name && x.type == y.type;
    });
}

/// A choice goes by its name, since its index may have moved. Out of range if it is gone.
double translate_choice(const KeyInfo& recorded, const KeyInfo& key, double index) {
    if (!(index >= 0 && index < static_cast<double>(recorded.choices.size()))) {
        return -1;
    }
    const std::string& choice = recorded.choices[static_cast<std::size_t>(index)];
    return static_cast<double>(std::find(key.choices.begin(), key.choices.end(), choice) -
                               key.choices.begin());
}

/// Whether `change` ran without finding a value that this build refuses.
template <class Change> bool is_allowed(Change change) {
    try {
        change();
        return true;
    } catch (const BadInput&) {
        return false;
    }
}

} // namespace

Translator::Translator(const GameInfo& game, const RecordingHeader& header)
    : game_(game), header_(header), input_(match(header.input, game.input)),
      state_(match(header.state, game.state)),
      step_event_(match(header.step_event, value_info<Event>())) {
    if (header.game != game.name) {
        throw BadInput("the recording is of the game '" + printable(header.game, max_name_bytes) +
                       "', not '" + std::string(game.name) + "'");
    }
    for (const RecordedType& recorded : header.types) {
        TypeMatch& entry = types_.emplace_back();
        if (const GameTypeInfo* type = find_named(game.types, recorded.name)) {
            entry = {static_cast<GameTypeId>(type - game.types.data()), &type->value,
                     match(recorded.fields, type->value)};
        }
    }
}

Blob Translator::profile(const Row& row) const {
    const ProfileInfo& info = game_.profile;
    Blob profile = info.defaults;
    for (const KeyInfo& key : info.keys) {
        const KeyInfo* recorded = find_named(header_.keys, key.name);
        if (recorded != nullptr) {
            auto value = std::bit_cast<double>(row[recorded - header_.keys.data()]);
            if (key.type == KeyType::choice) {
                value = translate_choice(*recorded, key, value);
            }
            is_allowed([&] { key.write(profile.data(), value); });
        }
    }
    if (!is_allowed([&] { info.prepare(profile.data()); })) {
        profile = info.defaults;
        info.prepare(profile.data());
    }
    return profile;
}

std::string Translator::obstacle_to_running() const {
    if (header_.simulation_version != game_.version) {
        return "it was made by simulation version " + std::to_string(header_.simulation_version) +
               " and this is version " + std::to_string(game_.version);
    }
    if (!same_layout(header_.input, game_.input.fields) ||
        !same_layout(header_.state, game_.state.fields) ||
        !same_layout(header_.keys, game_.profile.keys)) {
        return "it was made by a build with other fields or keys";
    }
    return has_same_commands() ? "" : "it was made by a build with other commands";
}

/// A tick holds a command as its type's index and its packed fields.
bool Translator::has_same_commands() const {
    for (std::size_t index = 0; index < types_.size(); ++index) {
        const RecordedType& recorded = header_.types[index];
        if (recorded.is_command &&
            (types_[index].id != static_cast<GameTypeId>(index) || !game_.types[index].apply ||
             !same_layout(recorded.fields, game_.types[index].value.fields))) {
            return false;
        }
    }
    return true;
}

std::vector<Translator::Match> Translator::match(const std::vector<FieldInfo>& recorded,
                                                 const ValueInfo& schema) {
    std::vector<Match> matches;
    for (const FieldInfo& field : schema.fields) {
        const FieldInfo* found = find_named(recorded, field.name);
        if (found != nullptr) {
            matches.push_back(
                {static_cast<std::size_t>(found - recorded.data()), found->type, &field});
        }
    }
    return matches;
}

void Translator::convert(const std::vector<Match>& matches, const ValueInfo& schema, const Row& row,
                         Blob& out) {
    constexpr double largest_number = 1e18; // fits a float, and the integer that it is rounded to
    out = schema.defaults;
    for (const auto& [column, recorded_type, field] : matches) {
        if (recorded_type == field->type) {
            write_bits(*field, out.data(), row[column]);
            continue;
        }
        const double number = read_scalar(recorded_type, &row[column], 0);
        if (std::abs(number) < largest_number) {
            field->write(out.data(), field->type == ScalarType::boolean
                                         ? static_cast<double>(number != 0)
                                         : number);
        }
    }
}

} // namespace surefoot::detail
