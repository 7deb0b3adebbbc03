#pragma once

#include <chrono>
#include <functional>

namespace octadrift {

/// Runs `work` on the message thread, waits for it, and rethrows its exception. Until the work starts, calls
/// `shouldKeepWaiting` every 20 ms. If that returns false or throws, the work never runs and the result is
/// false. So a message thread that is waiting for the caller causes no deadlock.
bool runOnMessageThread(const std::function<void()>& work, const std::function<bool()>& shouldKeepWaiting);
/// As above, but gives up if the work has not started within `timeout`.
bool runOnMessageThread(const std::function<void()>& work, std::chrono::milliseconds timeout);

/// For a program with no window: runs `work` on a new thread while this thread, the message thread,
/// dispatches messages. Rethrows its exception. A process can call it only once.
void runWithMessageLoop(const std::function<void()>& work);

} // namespace octadrift
