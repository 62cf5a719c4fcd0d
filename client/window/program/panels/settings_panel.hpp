#pragma once

#include "model/settings.hpp"

namespace surefoot::window {

struct SaveState {
    std::string path;
    /// Empty unless the last save failed.
    std::string failure;
};

/// Edits the settings in place. It sets `rebinding` when the player asks to add a control.
void draw_settings_panel(bool& open, Settings& settings, const std::vector<NamedIntent>& intents,
                         std::optional<Intent>& rebinding, const SaveState& save);

} // namespace surefoot::window
