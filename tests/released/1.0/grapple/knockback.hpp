#pragma once

#include "grapple.hpp"

#include <surefoot/server.hpp>

/// Makes each press of fire a shot that cuts its victim's rope and throws them back.
void add_knockback(surefoot::Server<Grapple>& server);
