#pragma once

#include "predictor/level_folder.hpp"

#include <surefoot/client.hpp>

#include <functional>
#include <future>
#include <vector>

namespace surefoot::detail {

/// Gets the level that a server names: from memory, from disk, or else from the server.
class LevelLoader {
public:
    /// At most one of the two is set, and each only once for a level.
    struct News {
        bool must_ask_server = false;
        std::shared_ptr<const Level> level{};
    };

    /// `cache` may be null.
    explicit LevelLoader(std::shared_ptr<LevelCache> cache) : cache_(std::move(cache)) {}

    /// Gives up any level that is under way.
    void want(const LevelLabel& label);
    /// Takes the server's next piece. Throws `BadInput` if none was due.
    void add(Bytes piece);
    /// Does the work that is due, or looks whether its thread has. Throws `BadInput` if the server
    /// has sent something other than that level.
    News advance();

    /// The share of the bytes that is here.
    [[nodiscard]] float progress() const;

private:
    enum class Stage : std::uint8_t { done, looking, receiving, baking };
    using Job = std::function<std::shared_ptr<const Level>()>;

    [[nodiscard]] bool has_folder() const;
    [[nodiscard]] bool is_busy() const;
    News finish(std::shared_ptr<const Level> level);

    std::shared_ptr<LevelCache> cache_;
    LevelLabel label_;
    Stage stage_ = Stage::done;
    std::vector<std::byte> received_;
    /// It waits for the running job, so that a server cannot make a client start many threads.
    Job next_job_;
    std::future<std::shared_ptr<const Level>> running_job_;
    bool running_job_is_wanted_ = false;
};

} // namespace surefoot::detail
