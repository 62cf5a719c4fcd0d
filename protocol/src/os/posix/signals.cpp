#include "os/signals.hpp"

#include <atomic>
#include <csignal>
#include <thread>

namespace surefoot::os {
namespace {

std::atomic<bool> stop_asked = false;

} // namespace

void catch_stop_signals() {
    for (const int number : {SIGINT, SIGTERM}) {
        std::signal(number, [](int) { stop_asked = true; });
    }
}

bool stop_was_asked() { return stop_asked; }

void sleep_for(Time span) { std::this_thread::sleep_for(span); }

} // namespace surefoot::os
