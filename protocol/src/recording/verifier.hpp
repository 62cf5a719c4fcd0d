#pragma once

#include "recording/archive.hpp"
#include "recording/translator.hpp"

namespace surefoot::detail {

/// Runs a whole recording again; see `RecordingCore::verify`.
Verification verify_recording(const GameInfo& game, Archive& archive, const Translator& translator);

} // namespace surefoot::detail
