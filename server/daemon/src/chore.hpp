#pragma once

#include <surefoot/time.hpp>

#include <functional>
#include <memory>
#include <mutex>
#include <thread>

namespace surefoot::server_program {

/// A thread for work that may block, so that the tick never does. It runs its task at once, and
/// then after each interval or `hurry`. Make it the last member, so that it ends first.
class Chore {
public:
    Chore(Time interval, std::function<void()> task);
    /// Waits for a run that is under way.
    ~Chore();

    void hurry();
    /// Ends it, but leaves behind a run that takes longer. The task must own all that it uses.
    void end_within(Time patience);

private:
    struct Shared;

    std::shared_ptr<Shared> shared_;
    std::thread thread_;
};

} // namespace surefoot::server_program
