#include "Platform/MessageThread.h"

#include "Platform/JuceVersions.h"

#include <future>
#include <thread>

#if JUCE_MAC
namespace juce {
void initialiseNSApplication(); // Defined by JUCE, but declared in no header.
}
#endif

namespace octadrift {

bool runOnMessageThread(const std::function<void()>& work, const std::function<bool()>& shouldKeepWaiting) {
    if (juce::MessageManager::existsAndIsLockedByCurrentThread()) {
        work();
        return true;
    }
    struct Call {
        std::packaged_task<void()> task;
        std::atomic_flag
            isClaimed{}; ///< Set by the message thread to run the task, or by the caller to cancel it.
    };
    const auto call = std::make_shared<Call>(std::packaged_task<void()>([&work] { work(); }));
    std::future<void> result = call->task.get_future();
    juce::MessageManager::callAsync([call] {
        if (!call->isClaimed.test_and_set())
            call->task();
    });
    try {
        while (result.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready)
            if (!shouldKeepWaiting() && !call->isClaimed.test_and_set())
                return false;
    } catch (...) {
        if (call->isClaimed.test_and_set())
            result.wait();
        throw;
    }
    result.get();
    return true;
}

bool runOnMessageThread(const std::function<void()>& work, std::chrono::milliseconds timeout) {
    const auto deadline = std::chrono::steady_clock::now() + timeout;
    return runOnMessageThread(work, [deadline] { return std::chrono::steady_clock::now() < deadline; });
}

void runWithMessageLoop(const std::function<void()>& work) {
#if JUCE_MAC
    juce::initialiseNSApplication(); // Without an NSApp, the loop returns at once.
#endif
    std::packaged_task<void()> task(work);
    std::future<void> result = task.get_future();
    std::thread worker([&task] {
        task();
        juce::MessageManager::getInstance()->stopDispatchLoop();
    });
    juce::MessageManager::getInstance()->runDispatchLoop();
    worker.join();
    result.get();
}

} // namespace octadrift
