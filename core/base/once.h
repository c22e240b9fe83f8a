#pragma once

#include <memory>
#include <mutex>
#include <optional>

namespace nodefit {

/// A value that is worked out when it is first wanted, on whichever thread that is. Copies share it.
template <class Value>
class Once {
public:
    const Value& get(const auto& workOut) const
    {
        const std::scoped_lock lock(m_state->mutex);
        if (!m_state->value)
            m_state->value = workOut();
        return *m_state->value;
    }

private:
    struct State {
        std::mutex mutex;
        std::optional<Value> value;
    };

    std::shared_ptr<State> m_state = std::make_shared<State>();
};

} // namespace nodefit
