#include "chore.hpp"

namespace surefoot::server_program {

Chore::Chore(Time interval, std::function<void()> task)
    : thread_([this, interval, task = std::move(task)] { repeat(interval, task); }) {}

Chore::~Chore() {
    {
        const std::lock_guard lock(mutex_);
        ending_ = true;
    }
    wake_.notify_one();
    thread_.join();
}

void Chore::hurry() {
    {
        const std::lock_guard lock(mutex_);
        hurried_ = true;
    }
    wake_.notify_one();
}

void Chore::repeat(Time interval, const std::function<void()>& task) {
    std::unique_lock lock(mutex_);
    while (!ending_) {
        hurried_ = false;
        lock.unlock();
        task();
        lock.lock();
        wake_.wait_for(lock, interval, [this] { return hurried_ || ending_; });
    }
}

} // namespace surefoot::server_program
