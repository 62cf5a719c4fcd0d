#pragma once

#include <surefoot/time.hpp>

#include <condition_variable>
#include <functional>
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

private:
    void repeat(Time interval, const std::function<void()>& task);

    std::mutex mutex_;
    std::condition_variable wake_;
    bool hurried_ = false;
    bool ending_ = false;
    std::thread thread_;
};

} // namespace surefoot::server_program
