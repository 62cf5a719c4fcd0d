#include "chore.hpp"

#include <condition_variable>

namespace surefoot::server_program {

/// What the thread uses, which it keeps alive if it is left behind.
struct Chore::Shared {
    void repeat(Time interval, const std::function<void()>& task) {
        std::unique_lock lock(mutex);
        while (!ending) {
            hurried = false;
            lock.unlock();
            task();
            lock.lock();
            changed.wait_for(lock, interval, [this] { return hurried || ending; });
        }
        ended = true;
        changed.notify_all();
    }

    void raise(bool& flag) {
        {
            const std::lock_guard lock(mutex);
            flag = true;
        }
        changed.notify_all();
    }

    std::mutex mutex;
    std::condition_variable changed;
    bool hurried = false;
    bool ending = false;
    bool ended = false;
};

Chore::Chore(Time interval, std::function<void()> task)
    : shared_(std::make_shared<Shared>()),
      thread_([shared = shared_, interval, task = std::move(task)] {
          shared->repeat(interval, task);
      }) {}

Chore::~Chore() {
    if (thread_.joinable()) {
        shared_->raise(shared_->ending);
        thread_.join();
    }
}

void Chore::hurry() { shared_->raise(shared_->hurried); }

void Chore::end_within(Time patience) {
    shared_->raise(shared_->ending);
    std::unique_lock lock(shared_->mutex);
    if (!shared_->changed.wait_for(lock, patience, [this] { return shared_->ended; })) {
        thread_.detach();
    }
}

} // namespace surefoot::server_program
