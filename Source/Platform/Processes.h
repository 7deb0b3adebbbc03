#pragma once

namespace octadrift {

int getProcessId();
bool isProcessRunning(int processId);

} // namespace octadrift
