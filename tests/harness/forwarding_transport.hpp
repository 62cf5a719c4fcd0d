#pragma once

#include <surefoot/transport.hpp>

namespace surefoot::test {

/// Passes everything on, both ways. A tap overrides what it wants to see or change.
class ForwardingTransport : public Transport, Transport::Listener {
public:
    explicit ForwardingTransport(Transport& inner) : inner_(inner) {}

    void poll(Time now, Transport::Listener& listener) override {
        listener_ = &listener;
        inner_.poll(now, *this);
    }
    void send(PeerId peer, Delivery delivery, Bytes packet) override {
        inner_.send(peer, delivery, packet);
    }
    void disconnect(PeerId peer, std::string_view reason) override {
        inner_.disconnect(peer, reason);
    }
    void flush() override { inner_.flush(); }
    [[nodiscard]] std::size_t backlog(PeerId peer) const override { return inner_.backlog(peer); }
    [[nodiscard]] Traffic traffic() const override { return inner_.traffic(); }

protected:
    void received(PeerId peer, Delivery delivery, Bytes packet) override {
        listener_->received(peer, delivery, packet);
    }

private:
    void connected(PeerId peer, std::string_view identity) override {
        listener_->connected(peer, identity);
    }
    void disconnected(PeerId peer, std::string_view reason) override {
        listener_->disconnected(peer, reason);
    }

    Transport& inner_;
    Transport::Listener* listener_ = nullptr;
};

} // namespace surefoot::test
