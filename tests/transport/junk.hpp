#pragma once

#include "game/random.hpp"

#include <string>
#include <vector>

namespace surefoot::testing {

/// In equal shares: random bytes, a true datagram that has been altered, and one as it was.
inline std::string junk_like(const std::vector<std::string>& overheard, detail::Random& random) {
    // The first few are the handshake, which would otherwise hardly ever be picked.
    std::string datagram = overheard.at(random.below(random.chance(0.2) ? 3 : overheard.size()));
    switch (random.below(6)) {
    case 0:
    case 1:
        datagram.resize(random.below(random.chance(0.9) ? 100 : 1500));
        // Half of them keep the kind and the connection.
        for (std::size_t at = random.below(2) * 3; at < datagram.size(); ++at) {
            datagram[at] = static_cast<char>(random.next());
        }
        break;
    case 2: {
        char& victim = datagram[random.below(datagram.size())];
        victim = static_cast<char>(victim ^ (1 << random.below(8)));
        break;
    }
    case 3: datagram.resize(random.below(2 * datagram.size())); break;
    default: break;
    }
    return datagram;
}

} // namespace surefoot::testing
