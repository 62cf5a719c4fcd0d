#pragma once

#include "game/schema.hpp"

#include <surefoot/shot_verdict.hpp>

namespace surefoot::detail {

using surefoot::decode_verdict;
using surefoot::encode_verdict;
using surefoot::ShotVerdict;

} // namespace surefoot::detail
