#pragma once

#include "os/stream.hpp"

#include <atomic>
#include <functional>
#include <list>
#include <map>
#include <string>
#include <thread>
#include <vector>

namespace surefoot::server_program {

struct HttpReply {
    /// The code and its words.
    std::string status = "200 OK";
    std::string body;
};

/// Answers GET and HEAD with plain text, on one thread of its own that waits for no connection. A
/// server with a thread for each would let a few idle ones hold up a health check.
class HttpServer {
public:
    /// By path.
    using Pages = std::map<std::string, std::function<HttpReply()>, std::less<>>;

    /// Port 0 takes a free one. Throws `Error` with the reason if it cannot listen.
    HttpServer(const os::Address& address, Pages pages);
    ~HttpServer();

    [[nodiscard]] os::Address address() const { return listener_.address(); }

private:
    struct Visit {
        os::Stream stream;
        Time deadline;
        std::string request{};
        /// What is left to write of it.
        std::string reply{};
        bool is_answered = false;
    };

    void serve();
    void turn();
    void accept_visits();
    /// False once it is over.
    bool continue_visit(Visit& visit) const;
    [[nodiscard]] std::string answer(std::string_view request) const;

    os::StreamListener listener_;
    Pages pages_;
    /// The oldest first.
    std::list<Visit> visits_;
    std::vector<os::Watch> watches_;
    std::atomic<bool> is_ending_ = false;
    std::thread thread_{[this] { serve(); }};
};

} // namespace surefoot::server_program
