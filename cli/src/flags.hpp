#pragma once

#include <surefoot/flags.hpp>
