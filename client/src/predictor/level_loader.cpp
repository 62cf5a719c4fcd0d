#include "predictor/level_loader.hpp"

#include <surefoot/error.hpp>

#include <algorithm>
#include <utility>

namespace surefoot::detail {

void LevelLoader::want(const LevelLabel& label) {
    label_ = label;
    stage_ = Stage::looking;
    received_ = {};
    running_job_is_wanted_ = false;
    next_job_ = nullptr;
    if (has_folder()) {
        next_job_ = [folder = cache_->folder, label] { return read_kept_level(folder, label); };
    }
}

void LevelLoader::add(Bytes piece) {
    if (stage_ != Stage::receiving || received_.size() + piece.size() > label_.bytes) {
        throw BadInput("it sent more of a level than it announced");
    }
    received_.insert(received_.end(), piece.begin(), piece.end());
    if (received_.size() < label_.bytes) {
        return;
    }
    stage_ = Stage::baking;
    next_job_ = [encoded = std::exchange(received_, {}), label = label_,
                 folder = has_folder() ? cache_->folder : "",
                 max_bytes = cache_ ? cache_->max_folder_bytes : 0] {
        std::shared_ptr<const Level> level = bake_level(encoded, label);
        if (!folder.empty()) {
            keep_level(folder, max_bytes, label, encoded);
        }
        return level;
    };
}

LevelLoader::News LevelLoader::advance() {
    if (stage_ == Stage::done || stage_ == Stage::receiving) {
        return {};
    }
    if (cache_ && cache_->level && cache_->level->hash() == label_.hash) {
        return finish(cache_->level);
    }
    if (next_job_ && !is_busy()) {
        // With both, a system that has no thread to spare gets a long frame and not a failure.
        const std::launch how = cache_ && cache_->loads_in_background
                                    ? std::launch::async | std::launch::deferred
                                    : std::launch::deferred;
        running_job_ = std::async(how, std::exchange(next_job_, nullptr));
        running_job_is_wanted_ = true;
    }
    if (next_job_ || (running_job_is_wanted_ && is_busy())) {
        return {};
    }
    if (std::exchange(running_job_is_wanted_, false)) {
        stage_ = Stage::done; // in case it throws
        if (std::shared_ptr<const Level> level = running_job_.get()) {
            return finish(std::move(level));
        }
    }
    stage_ = Stage::receiving;
    return {.must_ask_server = true};
}

float LevelLoader::progress() const {
    if (stage_ == Stage::baking) {
        return 1;
    }
    return static_cast<float>(received_.size()) /
           static_cast<float>(std::max<std::uint64_t>(label_.bytes, 1));
}

bool LevelLoader::has_folder() const {
    return cache_ && !cache_->folder.empty() && is_worth_keeping(label_);
}

bool LevelLoader::is_busy() const {
    return running_job_.valid() && running_job_.wait_for(Time{}) == std::future_status::timeout;
}

LevelLoader::News LevelLoader::finish(std::shared_ptr<const Level> level) {
    stage_ = Stage::done;
    next_job_ = nullptr;
    if (cache_) {
        cache_->level = level;
    }
    return {.level = std::move(level)};
}

} // namespace surefoot::detail
