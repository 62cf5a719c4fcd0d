#include "http_server.hpp"

#include "files/words.hpp"
#include "os/signals.hpp"
#include "steady_clock.hpp"

#include <array>

namespace surefoot::server_program {
namespace {

/// One more takes the place of the oldest.
constexpr std::size_t max_visits = 128;
constexpr std::size_t max_request_bytes = std::size_t{16} * 1024;
constexpr Time longest_visit = std::chrono::seconds(5);
/// How soon the thread notices that it should end.
constexpr Time longest_wait = std::chrono::milliseconds(50);

bool is_complete(const std::string& request) {
    return request.find("\r\n\r\n") != std::string::npos ||
           request.find("\n\n") != std::string::npos;
}

std::string text_of(const HttpReply& reply, bool with_body = true) {
    return "HTTP/1.1 " + reply.status +
           "\r\nContent-Type: text/plain; version=0.0.4; charset=utf-8\r\nContent-Length: " +
           std::to_string(reply.body.size()) + "\r\nConnection: close\r\n\r\n" +
           (with_body ? reply.body : "");
}

} // namespace

HttpServer::HttpServer(const os::Address& address, Pages pages)
    : listener_(address), pages_(std::move(pages)) {}

HttpServer::~HttpServer() {
    is_ending_ = true;
    thread_.join();
}

void HttpServer::serve() {
    while (!is_ending_) {
        try {
            turn();
        } catch (const std::bad_alloc&) {
            visits_.clear();
        }
    }
}

void HttpServer::turn() {
    watches_.assign({{listener_.handle()}});
    for (const Visit& visit : visits_) {
        watches_.push_back({visit.stream.handle(), !visit.reply.empty()});
    }
    os::wait_for_any(watches_, longest_wait);
    const Time now = cli::steady_now();
    auto watch = watches_.begin() + 1;
    for (auto visit = visits_.begin(); visit != visits_.end(); ++watch) {
        const bool goes_on = (!watch->is_ready || continue_visit(*visit)) && now < visit->deadline;
        visit = goes_on ? std::next(visit) : visits_.erase(visit);
    }
    if (watches_.front().is_ready) {
        accept_visits();
    }
}

// Few at a time, so that each is read before later ones can push it out.
void HttpServer::accept_visits() {
    for (std::size_t taken = 0; taken < max_visits / 8; ++taken) {
        std::optional<os::Stream> stream = listener_.accept();
        if (!stream) {
            if (taken == 0) { // out of descriptors, so the port would stay ready for ever
                os::sleep_for(longest_wait);
            }
            return;
        }
        if (visits_.size() == max_visits) {
            visits_.pop_front();
        }
        visits_.push_back({std::move(*stream), cli::steady_now() + longest_visit});
    }
}

// It reads on after the reply, because closing with bytes unread could cut the reply short.
bool HttpServer::continue_visit(Visit& visit) const {
    if (visit.reply.empty()) {
        std::array<char, 4096> room{};
        const std::optional<std::size_t> size = visit.stream.read(room);
        if (!size || visit.is_answered) {
            return size.has_value();
        }
        visit.request.append(room.data(), *size);
        if (is_complete(visit.request)) {
            visit.reply = answer(visit.request);
        } else if (visit.request.size() > max_request_bytes) {
            visit.reply = text_of({"431 Request Header Fields Too Large", "too long\n"});
        } else {
            return true;
        }
        visit.is_answered = true;
    }
    const std::optional<std::size_t> written = visit.stream.write(visit.reply);
    visit.reply.erase(0, written.value_or(0));
    if (visit.reply.empty()) {
        visit.stream.finish_writing();
    }
    return written.has_value();
}

std::string HttpServer::answer(std::string_view request) const {
    std::string_view line = detail::take_until(request, '\n');
    const std::string_view method = detail::take_until(line, ' ');
    std::string_view target = detail::take_until(line, ' ');
    if (!line.starts_with("HTTP/1.")) {
        return text_of({"400 Bad Request", "this port speaks HTTP/1\n"});
    }
    if (method != "GET" && method != "HEAD") {
        return text_of({"405 Method Not Allowed", "only GET and HEAD are allowed\n"});
    }
    if (constexpr std::string_view scheme = "http://"; target.starts_with(scheme)) {
        target.remove_prefix(std::min(target.find('/', scheme.size()), target.size()));
    }
    const auto page = pages_.find(detail::take_until(target, '?'));
    return text_of(page == pages_.end() ? HttpReply{"404 Not Found", "no such page\n"}
                                        : page->second(),
                   method == "GET");
}

} // namespace surefoot::server_program
